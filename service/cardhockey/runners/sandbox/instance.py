"""What the host needs of a running bot, in whichever language it is written."""

from abc import ABC, abstractmethod

from cardhockey.runners.sandbox.meter import Meter


class Instance(ABC):
    """One seat of one match. Its methods raise `SandboxFault`."""

    def __init__(self, meter: Meter) -> None:
        self.meter = meter
        self.memory = 0  # bytes, as last seen

    @abstractmethod
    def load(self) -> None:
        """Run the bot until it is ready for its first turn."""

    @abstractmethod
    def ask(self, turn: str) -> str:
        """The bot's answer, as a line of the protocol."""

    def close(self) -> None:
        self.meter.store.close()

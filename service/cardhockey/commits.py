"""The unit of every event stream: the events of one command, stored whole or not at all."""

from typing import Generic, NamedTuple, TypeVar

E = TypeVar("E", covariant=True)


class Commit(NamedTuple, Generic[E]):
    version: int  # of its last event
    at: int  # milliseconds since 1970
    command: int  # the command's id
    actor: str  # a seat's number for a move, a player's id for anything else, "" for the service
    events: tuple[E, ...]

    @property
    def since(self) -> int:
        """The version before it."""
        return self.version - len(self.events)

    @property
    def head(self) -> str:
        """Names the end of a stream. The version would not do, since a restore can reuse one."""
        return f"{self.version}-{self.at} {self.command}"

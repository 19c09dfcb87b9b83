"""Running a bot in this process, with no limits."""

import sys
from bdb import BdbQuit
from contextlib import redirect_stdout

from cardhockey.bots.base import Bot, BotFault, legal_index
from cardhockey.bots.randomness import SeededRandom
from cardhockey.engine import Move, View
from cardhockey.runners.base import Answer, Runner
from cardhockey.runners.inspection import describe
from cardhockey.runners.loading import load_class, refuse_shadowed_modules
from cardhockey.runners.sources import Source


class InProcessRunner(Runner):
    """What the bot prints goes to standard error, since standard output is for results."""

    def __init__(self, source: Source) -> None:
        self._source = source
        self._class: type[Bot] | None = None
        self._instances: dict[int, Bot] = {}

    def load(self) -> None:
        refuse_shadowed_modules(self._source)
        try:
            with redirect_stdout(sys.stderr):
                self.load_class()
        except (Exception, SystemExit) as error:
            why = f"{self._source.name} did not load.\n{describe(error)}"
            raise BotFault("crash", why) from None

    def ask(self, instance: int, view: View, seed: int) -> Answer:
        try:
            with redirect_stdout(sys.stderr):
                move = self.choose(instance, view._replace(options=dict(view.options)), seed)
            return Answer(view.legal_moves[legal_index(move, view)])
        except BotFault as fault:
            return Answer(fault)
        except BdbQuit:
            raise KeyboardInterrupt from None
        except (Exception, SystemExit) as error:
            return Answer(BotFault("crash", describe(error)))

    def load_class(self) -> type[Bot]:
        """Like `choose`, this raises whatever the bot's code raises."""
        self._class = self._class or load_class(self._source)
        return self._class

    def choose(self, instance: int, view: View, seed: int) -> Move:
        # One that raises is not put back: it stopped half way through something.
        bot = self._instances.pop(instance) if self.has(instance) else self.load_class()()
        move = bot.choose(view, SeededRandom(seed))
        self._instances[instance] = bot
        return move

    def has(self, instance: int) -> bool:
        return instance in self._instances

    def drop(self, instance: int) -> None:
        self._instances.pop(instance, None)

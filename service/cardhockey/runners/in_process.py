"""Running a bot in this process, with no limits."""

import os
import sys
from bdb import BdbQuit
from contextlib import chdir, redirect_stdout
from pathlib import Path

from cardhockey.bots.base import Bot, BotFault, legal_index
from cardhockey.bots.randomness import SeededRandom
from cardhockey.engine import Move, View
from cardhockey.runners.base import Answer, Runner
from cardhockey.runners.inspection import describe
from cardhockey.runners.loading import load_class, refuse_shadowed_modules
from cardhockey.runners.sources import Source
from cardhockey.runners.surroundings import BotModule, install, note_name_clash


class InProcessRunner(Runner):
    """What the bot prints goes to standard error, since standard output is for results."""

    def __init__(self, source: Source) -> None:
        self._source = source
        self._class: type[Bot] | None = None
        self._module: object = None
        self._folder = os.curdir  # the bot's working folder, which is ours only while it runs
        self._instances: dict[int, Bot] = {}

    def load(self) -> None:
        refuse_shadowed_modules(self._source)
        try:
            with redirect_stdout(sys.stderr), chdir(self._folder):
                self.load_class()
        except (Exception, SystemExit) as error:
            why = f"{self._source.name} did not load.\n{describe(error)}"
            raise BotFault("crash", why) from None

    def ask(self, instance: int, view: View, seed: int) -> Answer:
        if isinstance(self._module, BotModule):
            install(self._module)
        try:
            with redirect_stdout(sys.stderr), chdir(self._folder):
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
        if self._class is None:
            self._class = load_class(self._source)
            self._module, self._folder = sys.modules.get(self._class.__module__), str(Path.cwd())
        return self._class

    def choose(self, instance: int, view: View, seed: int) -> Move:
        try:
            # One that raises is not put back: it stopped half way through something.
            bot = self._instances.pop(instance) if self.has(instance) else self.load_class()()
            move = bot.choose(view, SeededRandom(seed))
        except Exception as error:
            if self._source.path:
                note_name_clash(Path(self._source.path), error)
            raise
        self._instances[instance] = bot
        return move

    def has(self, instance: int) -> bool:
        return instance in self._instances

    def drop(self, instance: int) -> None:
        self._instances.pop(instance, None)

    def close(self) -> None:
        self._instances.clear()

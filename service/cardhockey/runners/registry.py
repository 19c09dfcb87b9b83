"""Finding a bot by its name, and choosing how to run it."""

import logging
import threading
from collections.abc import Collection, Mapping
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from random import Random

from cardhockey.bots.base import Bot, BotFault
from cardhockey.bots.house import HOUSE_BOTS, BotSpec
from cardhockey.engine import Move, Seat, View
from cardhockey.runners.base import Limits, LoadFailure
from cardhockey.runners.child import ChildRunner
from cardhockey.runners.past import Past
from cardhockey.runners.running import HostedBot, HouseBot, RunningBot
from cardhockey.runners.sources import Source, find_sources

HOSTED_AVATAR = "robot"
WATCH_SECONDS = 1.0

_log = logging.getLogger(__name__)


class Registry:
    """The house's bots, those in a folder, and those that installed packages offer.

    Making one, and reading `specs`, runs no hosted code and starts no process.
    """

    def __init__(self, folder: str = "", move_seconds: float = 1.0, memory_mb: int = 1024) -> None:
        limits = Limits(move_seconds, memory_mb)
        self._house = {name: HouseBot(Source(name)) for name in HOUSE_BOTS}
        self._hosted = {
            name: HostedBot(source, ChildRunner(source, limits))
            for name, source in find_sources(folder, taken=HOUSE_BOTS).items()
        }
        self.specs: Mapping[str, BotSpec] = dict(HOUSE_BOTS) | {
            name: BotSpec(name, bot.source.name, HOSTED_AVATAR, partial(_in_own_match, bot))
            for name, bot in self._hosted.items()
        }
        self._unloaded: dict[str, str | None] = {}
        self._closed = threading.Event()

    @property
    def hosted(self) -> Collection[str]:
        return self._hosted.keys()

    def warm_up(self) -> None:
        """Do now all that would make a house bot's first move slow."""
        for bot in self._house.values():
            bot.load()

    def keep_loaded(self) -> None:
        """Load each hosted bot in the background, and again if need be. A failure is logged."""
        self._unloaded = dict.fromkeys(self._hosted)
        for bot_id in self._hosted:
            threading.Thread(target=self._keep_loaded, args=[bot_id], daemon=True).start()

    def unloaded(self) -> dict[str, str | None]:
        """The cause for each bot that `keep_loaded` failed to load. None while it is loading."""
        return self._unloaded.copy()

    def is_loading(self, bot_id: str) -> bool:
        return self._unloaded.get(bot_id, "") is None

    def seat(self, bot_id: str, match_id: str, seat: Seat, past: Past | None = None) -> Bot:
        """The bot for one seat of one match. Only a house bot never raises `BotFault`."""
        bot = self._house.get(bot_id) or self._hosted.get(bot_id)
        return bot.seat(match_id, past) if bot else _Missing(bot_id)

    def release(self, match_id: str) -> None:
        """Let go of the instances of a match that is over."""
        for hosted in self._hosted.values():
            hosted.release(match_id)

    def close(self) -> None:
        self._closed.set()
        with ThreadPoolExecutor(len(self._hosted) or 1) as threads:  # each may be slow to exit
            list(threads.map(HostedBot.close, self._hosted.values()))

    def _keep_loaded(self, bot_id: str) -> None:
        logged = None
        while not self._closed.is_set():
            try:
                self._hosted[bot_id].load()  # the runner spaces its own tries out
            except LoadFailure as failure:
                if failure.detail != logged and not self._closed.is_set():
                    logged, details = failure.detail, (LoadFailure, failure, None)
                    _log.error("bot:%s is left out until it loads.", bot_id, exc_info=details)
                self._unloaded[bot_id] = failure.cause
            else:
                if self._unloaded.pop(bot_id, None):
                    _log.info("bot:%s has loaded now.", bot_id)
                logged = None
            self._closed.wait(WATCH_SECONDS)


def _in_own_match(bot: RunningBot) -> Bot:
    return bot.seat(object())


class _Missing(Bot):
    def __init__(self, bot_id: str) -> None:
        self._bot_id = bot_id

    def choose(self, view: View, rng: Random) -> Move:
        raise BotFault("crash", f"bot:{self._bot_id} is no longer installed.")

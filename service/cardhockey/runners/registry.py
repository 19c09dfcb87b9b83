"""Every bot that this server can seat: the house's own, and those that its operator hosts."""

import logging
from collections.abc import Mapping
from itertools import islice
from random import Random

from cardhockey.bots.base import Bot, BotFault
from cardhockey.bots.house import HOUSE_BOTS, BotSpec
from cardhockey.bots.turns import play_out
from cardhockey.engine import Create, Move, Seat, View
from cardhockey.engine.rulesets import RULESETS
from cardhockey.runners.keeper import Keeper
from cardhockey.runners.process import Limits
from cardhockey.runners.proxy import HostedBot
from cardhockey.runners.sources import find_sources

HOSTED_AVATAR = "robot"
_WARM_UP_STEPS = 6

_log = logging.getLogger(__name__)


class Registry:
    """Making one, and reading `specs`, runs no hosted code and starts no process."""

    def __init__(self, folder: str = "", move_seconds: float = 1.0, memory_mb: int = 1024) -> None:
        sources = find_sources(folder, taken=HOUSE_BOTS)
        limits = Limits(move_seconds, memory_mb)
        self._hosted = {name: HostedBot(Keeper(each, limits)) for name, each in sources.items()}
        self.specs: Mapping[str, BotSpec] = dict(HOUSE_BOTS) | {
            name: BotSpec(name, sources[name].name, HOSTED_AVATAR, hosted.seat)
            for name, hosted in self._hosted.items()
        }

    def load(self, *, house: bool = True) -> None:
        """Do now all that would make a first move slow. A bot that fails to load is logged."""
        for hosted in self._hosted.values():
            hosted.keeper.start()
        for spec in HOUSE_BOTS.values() if house else ():
            warm_up(spec)
        for hosted in self._hosted.values():
            try:
                hosted.keeper.wait_until_loaded()
            except BotFault as fault:
                _log.error("%s", fault)

    def seat(self, bot_id: str, match_id: str, seat: Seat) -> Bot:
        """The bot for one seat of one match. Only a house bot never raises `BotFault`."""
        if hosted := self._hosted.get(bot_id):
            return hosted.seat(match_id)
        spec = HOUSE_BOTS.get(bot_id)
        return spec.make() if spec else _Missing(bot_id)

    def release(self, match_id: str) -> None:
        """Let go of the instances of a match that is over."""
        for hosted in self._hosted.values():
            hosted.release(match_id)

    def close(self) -> None:
        for hosted in self._hosted.values():
            hosted.keeper.close()


def warm_up(spec: BotSpec) -> None:
    """Play the opening of each game, so that whatever the bot compiles or caches is ready."""
    for ruleset in RULESETS:
        bots = [spec.make() for _ in range(4)]
        list(islice(play_out(Create(ruleset=ruleset, seed="warm-up"), bots), _WARM_UP_STEPS))


class _Missing(Bot):
    def __init__(self, bot_id: str) -> None:
        self._bot_id = bot_id

    def choose(self, view: View, rng: Random) -> Move:
        raise BotFault("crash", f"bot:{self._bot_id} is no longer installed.")

"""The one place where the parts are wired together."""

from typing import NamedTuple

from redis import Redis

from cardhockey.config import Config
from cardhockey.runners.registry import Registry
from cardhockey.store.connection import connect
from cardhockey.store.database import Clock, Database, wall_clock
from cardhockey.store.due import DueSet
from cardhockey.store.lists import Lists
from cardhockey.store.matches import Matches
from cardhockey.store.notices import Hub
from cardhockey.store.players import Players
from cardhockey.store.results import Results
from cardhockey.store.streams import Claim
from cardhockey.store.tournaments import Tournaments


class Service:
    """Making one touches neither Redis nor a bot."""

    def __init__(
        self, config: Config, redis: Redis | None = None, clock: Clock = wall_clock
    ) -> None:
        self.config = config
        self.now = clock
        self.db = Database(redis or connect(config.redis_url), config.key_prefix, clock)
        self.due = DueSet(self.db)
        self.lists = Lists(self.db)
        self.matches = Matches(self.db, self.due, self.lists)
        self.tournaments = Tournaments(self.db, self.due)
        self.players = Players(self.db)
        self.results = Results(self.db)
        self.hub = Hub(self.db, self.matches.hear, self.players.hear)  # the API starts it
        self.bots = Registry(config.bots_dir, config.bot_move_seconds, config.bot_memory_mb)


class Caller(NamedTuple):
    """The player who asks for a change, and the request's Idempotency-Key if it has one."""

    player: str
    claim: Claim | None = None

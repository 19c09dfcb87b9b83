"""The one place where the parts are wired together."""

from redis import Redis

from cardhockey.accounts.store.feeds import Feeds
from cardhockey.accounts.store.players import Players
from cardhockey.accounts.store.presence import Presence
from cardhockey.caching import Memo
from cardhockey.config import Config
from cardhockey.contests.store import RecordStore
from cardhockey.ladders.store import Ladders
from cardhockey.matches.store.bot_logs import BotLogs
from cardhockey.matches.store.repository import Matches
from cardhockey.matches.store.results import Results
from cardhockey.runners.registry import Registry
from cardhockey.runners.uploads import UploadedBots
from cardhockey.store.connection import connect
from cardhockey.store.database import Clock, Database, wall_clock
from cardhockey.store.due import DueSet
from cardhockey.store.pubsub import Hub
from cardhockey.submissions.store import Submissions
from cardhockey.tournaments.store.repository import Tournaments


class Service:
    """Making one touches neither Redis nor a bot."""

    def __init__(
        self, config: Config, redis: Redis | None = None, clock: Clock = wall_clock
    ) -> None:
        self.config = config
        self.now = clock
        redis = redis or connect(config.redis_url)
        self.db = Database(redis, config.key_prefix, clock, replicas=config.wait_for_replicas)
        self.due = DueSet(self.db)
        self.results = Results(self.db)
        self.matches = Matches(self.db, self.due, self.results, config)
        self.tournaments = Tournaments(self.db, self.due, config)
        self.ladders = Ladders(self.db, self.due, config)
        self.records = RecordStore(self.db)
        self.submissions = Submissions(self.db, self.due, config)
        self.feeds = Feeds(self.db, config)
        self.bot_logs = BotLogs(self.db, config)
        self.tables = Memo(room=20_000, seconds=60)  # standings computed here, by the row
        self.players = Players(self.db)
        self.presence = Presence(self.db, config.absent_seconds)
        self.hub = Hub(
            self.db,
            config.stall_seconds,
            self.matches.hear,
            self.tournaments.hear,
            self.submissions.hear,
            self.ladders.hear,
            self.players.hear,
        )
        self.bots = Registry(config.bots_dir, config.bot_move_seconds, config.bot_memory_mb)
        self.uploads = UploadedBots(config)

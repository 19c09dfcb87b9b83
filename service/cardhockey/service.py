"""The one place where the parts are wired together."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from pkgutil import resolve_name
from typing import Any, NamedTuple

from redis import Redis

from cardhockey.accounts.rules.tokens import Token
from cardhockey.accounts.store.feeds import Feeds
from cardhockey.accounts.store.players import Players, Presence
from cardhockey.caching import Memo
from cardhockey.config import Config
from cardhockey.contests.store import CostStore, RecordStore
from cardhockey.ladders.store import Ladders
from cardhockey.matches.rules.history import History
from cardhockey.matches.store.attachments import BotLogs
from cardhockey.matches.store.repository import Matches
from cardhockey.matches.store.results import Results
from cardhockey.runners.registry import Registry
from cardhockey.runners.uploads import UploadedBots
from cardhockey.store.connection import connect
from cardhockey.store.database import Clock, Database, wall_clock
from cardhockey.store.due import DueSet, Task
from cardhockey.store.outages import Heartbeat
from cardhockey.store.pubsub import Hub
from cardhockey.store.repository import Parts
from cardhockey.submissions.rules.state import Budgeted, Submission
from cardhockey.submissions.store import Submissions
from cardhockey.tournaments.store.repository import Tournaments


class Reactions(NamedTuple):
    """All that a subject needs from those that are built on it. `reactions.py` fills it in."""

    contests: Sequence[Any]  # each `Kind` of contest
    account_deleted: Sequence[Callable[["Service", str], None]]
    profile_changed: Callable[["Service", str], None]
    submission_checked: Callable[["Service", Submission], None]
    submission_orphaned: Callable[["Service", Submission], None]
    match_ended: Callable[[History], Iterable[Task]]
    derived_tokens: Callable[["Service", str], Mapping[str, Token]]
    final_stopped: Callable[[str, str], Task]
    student_linked: Callable[["Service", str, str, str], None]
    account_claimed: Callable[["Service", str, Collection[str]], str | None]
    why_needed: Callable[["Service", Submission], str | None]
    why_kept: Callable[["Service", Submission], str | None]
    grades: Callable[["Service", str, Submission], bool]
    team_bots: Callable[["Service", str], Collection[str]]
    budget_for: Callable[["Service", History], Budgeted | None]
    may_read: Callable[["Service", str, str | None], bool]
    awaits_twin: Callable[["Service", History], bool]


class Service:
    """Making one touches neither Redis nor a bot."""

    def __init__(
        self, config: Config, redis: Redis | None = None, clock: Clock = wall_clock
    ) -> None:
        self.config = config
        self.now = clock
        # By name, because the reactions are use cases, and each of those imports this module.
        self.reactions: Reactions = resolve_name("cardhockey.reactions:REACTIONS")
        redis = redis or connect(config.redis_url)
        self.db = Database(redis, config.key_prefix, clock, replicas=config.wait_for_replicas)
        self.due = DueSet(self.db)
        self.feeds = Feeds(self.db, config)
        self.results = Results(self.db)
        self.players = Players(self.db)
        self.presence = Presence(self.db, config.absent_seconds)
        heartbeat = Heartbeat(self.db, config.stall_seconds)
        self.hub = Hub(self.db, heartbeat, self.players.hear, self.presence.hear)
        parts = Parts(self.db, self.due, self.hub, config, self.feeds.posting)
        self.matches = Matches(parts, self.results, self.reactions.match_ended)
        self.tournaments = Tournaments(parts, self.reactions.final_stopped)
        self.ladders = Ladders(parts)
        self.submissions = Submissions(parts)
        self.records = RecordStore(self.db)
        self.costs = CostStore(self.db)
        self.bot_logs = BotLogs(self.db, config)
        self.tables = Memo(room=20_000, seconds=60)  # standings computed here, by the row
        self.bots = Registry(config.bots_dir, config.bot_move_seconds, config.bot_memory_mb)
        self.uploads = UploadedBots(config)
        # Slow work calls this between its steps, and stops if it is false. A worker has its own.
        self.give_way: Callable[[], bool] = lambda: True

"""The due set: what has to be done, and when. It is the truth; RQ only wakes the workers.

A task stays in the set, under a lease, until its job has finished. A lost job or a dead worker
therefore delays it by one lease and never strands it. Once it is due, it also waits in its lane's
queue, where different owners get equal time.

What a worker does here gets through when Redis is out of memory, because workers do the deleting.
"""

import logging
import secrets
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple, TypeAlias, get_args

from redis import RedisError
from rq import Queue
from rq.serializers import JSONSerializer

from cardhockey.store.database import Database, Write, even_when_full
from cardhockey.store.troubles import NO_MEMORY, trouble_of

log = logging.getLogger(__name__)

# In order of urgency. docs/architecture.md says what goes in each.
Lane: TypeAlias = Literal["live", "tournament", "hosted", "checks", "slow", "background"]
LANES: tuple[Lane, ...] = get_args(Lane)
BACKGROUND_LANES = LANES[3:]  # a background worker serves all three

JOB = "cardhockey_workers.runner.run"
LEASE_MS = 3_000
LONGEST_LEASE_MS = 300_000
MAX_ATTEMPTS = 10  # which take about a quarter of an hour. Then the task is parked
WORKER_SILENCE_MS = 6_000
ROUND_SECONDS = 0.25  # what an owner gets in one round of a queue
_CLAIM_AT_ONCE = 500
_NEVER = 10**18  # Kvrocks lets no range begin at infinity
_FAILURE_SECONDS = 30 * 24 * 3600


@dataclass(frozen=True, slots=True)
class Task:
    """Run the job of this kind, in `cardhockey_workers.runner`, for this id."""

    kind: str
    id: str
    lane: Lane = "live"
    owner: str = field(default="", compare=False)  # whose share of the lane it counts against

    @classmethod
    def named(cls, name: bytes, lane: Lane) -> "Task":
        kind, _, id_ = name.decode().partition(":")
        return cls(kind, id_, lane)

    def owned(self, state: str) -> "Task":
        """With its owner, whom only its state names."""
        return Task(self.kind, self.id, self.lane, "".join(state.split(" ", 3)[3:]))

    @property
    def name(self) -> str:
        return f"{self.kind}:{self.id}"


Due: TypeAlias = Mapping[Task, int | None]  # when each task is to be due, if ever


class Parked(NamedTuple):
    task: Task
    due_at: int
    failure: str | None  # None if its worker died each time


class DueSet:
    def __init__(self, db: Database) -> None:
        self._db = db
        name = "".join(c if c.isalnum() else f"_{ord(c):x}" for c in db.prefix)
        self.queues = {
            lane: Queue(f"{name}-{lane}", db.redis, serializer=JSONSerializer) for lane in LANES
        }

    def writes(self, task: Task, at: int | None, now: int) -> list[Write]:
        """The commands that make a task due at a time, or never.

        A task that is due already is leased to the caller, who should `dispatch` it.
        """
        due, states = self._keys(task.lane)[:2]
        if at is None:
            return [("ZREM", due, task.name), ("HDEL", states, task.name)]
        return [
            ("ZADD", due, str(at if at > now else now + LEASE_MS), task.name),
            ("HSET", states, task.name, f"{at} {secrets.token_hex(4)} 0 {task.owner}".rstrip()),
        ]

    def schedule(self, task: Task, at: int | None) -> None:
        now = self._db.now()
        self._db.write(self.writes(task, at, now))
        if at is not None and at <= now:
            self.dispatch(task)

    def holds(self, task: Task) -> bool:
        return bool(self._db.call("HEXISTS", self._keys(task.lane)[1], task.name))

    def dispatch(self, task: Task) -> None:
        """Put a task that is due in its lane's queue."""
        try:
            self._enqueue(task.lane, 0, 0, task.name)
        except RedisError as error:
            log.warning("%s is left to the sweeper: %s", task.name, type(error).__name__)

    @even_when_full()
    def sweep(self, lane: Lane) -> int:
        """Queue whatever has come due or lost its lease. Returns how many tasks are waiting."""
        now = self._db.now()
        return self._enqueue(lane, now, now + LEASE_MS)

    def take(self, lanes: Sequence[Lane]) -> Task | None:
        """The task whose turn it is, from the first of these lanes that has one."""
        found = self._db.run("due_take", [key for lane in lanes for key in self._keys(lane)[2:]])
        return Task.named(found[1], lanes[found[0] - 1]) if found else None

    @even_when_full()
    def begin(self, task: Task) -> str | None:
        """Lease a task to run it. Returns its state, or None if it is no longer due."""
        limits = LEASE_MS, LONGEST_LEASE_MS, MAX_ATTEMPTS
        state = self._db.run("due_begin", self._keys(task.lane), task.name, self._db.now(), *limits)
        return state.decode() if state else None

    @even_when_full()
    def renew(self, task: Task) -> None:
        """Keep the lease of a task that is still running."""
        now = self._db.now()
        self._db.run("due_renew", self._keys(task.lane), task.name, now, now + LEASE_MS)

    @even_when_full()
    def settle(self, task: Task, state: str, again_at: int | None) -> None:
        """Clear a finished task, or make it due again, unless it was changed as it ran."""
        now, states = self._db.now(), self._keys(task.lane)[1]
        writes = self.writes(task.owned(state), again_at, now)
        settled = self._db.write_if(states, task.name, state, writes)
        if settled and again_at is not None and again_at <= now:
            self.dispatch(task)

    @even_when_full()
    def charge(self, task: Task, seconds: float) -> None:
        """The owner of a task that ran for longer than a round sits out the rounds that it took."""
        if (rounds := round(seconds / ROUND_SECONDS) - 1) > 0:
            self._db.run("due_charge", self._keys(task.lane)[2:], task.owner, rounds)

    @even_when_full()
    def excuse(self, task: Task, state: str) -> None:
        """Take back an attempt that failed through no fault of the task's. Its lease runs on."""
        states, (at, nonce, attempts, *owner) = self._keys(task.lane)[1], state.split(" ", 3)
        before = " ".join((at, nonce, str(int(attempts) - 1), *owner))
        self._db.write_if(states, task.name, state, [("HSET", states, task.name, before)])

    @even_when_full()
    def note_failure(self, task: Task, failure: str) -> None:
        key = self._db.key("due", "failure", task.name)
        self._db.write([("SETEX", key, str(_FAILURE_SECONDS), failure)])

    def parked(self, lane: Lane) -> Iterator[Parked]:
        """The tasks that failed so often that they wait for the operator, or for a change."""
        due, states = self._keys(lane)[:2]
        for name in self._db.call("ZRANGEBYSCORE", due, _NEVER, "+inf"):
            task = Task.named(name, lane)
            failure = self._db.call("GET", self._db.key("due", "failure", task.name))
            if state := self._db.call("HGET", states, name):
                due_at = int(state.split()[0])
                yield Parked(task.owned(state.decode()), due_at, failure and failure.decode())

    def count_parked(self, lane: Lane) -> int:
        return int(self._db.call("ZCOUNT", self._keys(lane)[0], _NEVER, "+inf"))

    def count_waiting(self, lane: Lane) -> int:
        return int(self._db.call("ZCARD", self._keys(lane)[2]))

    def overdue_ms(self, lane: Lane) -> int:
        """How long the oldest unfinished task has been due, apart from those that are parked."""
        due, states = self._keys(lane)[:2]
        now = self._db.now()
        names = self._db.call("ZRANGEBYSCORE", due, "-inf", now + LONGEST_LEASE_MS)
        found = self._db.call("HMGET", states, *names) if names else []
        return now - min([now, *(int(state.split()[0]) for state in found if state)])

    @even_when_full()
    def report_alive(self, lane: Lane, worker: str) -> None:
        key, now = self._db.key("worker", "lanes", lane), self._db.now()
        alive = ("ZADD", key, str(now + WORKER_SILENCE_MS), worker)
        lapsed = ("ZREMRANGEBYSCORE", key, "-inf", str(now))
        self._db.write([lapsed, alive, ("PEXPIRE", key, str(WORKER_SILENCE_MS))])

    def workers(self, lane: Lane) -> list[bytes]:
        key = self._db.key("worker", "lanes", lane)
        return list(self._db.call("ZRANGEBYSCORE", key, self._db.now(), "+inf"))

    def count_workers(self, lane: Lane) -> int:
        return int(self._db.call("ZCARD", self._db.key("worker", "lanes", lane)))

    def has_worker(self, lane: Lane) -> bool:
        return bool(self.count_workers(lane))

    def _enqueue(self, lane: Lane, due_by: int, lease_end: int, *names: str) -> int:
        queue = self.queues[lane]
        keys = [*self._keys(lane), queue.key]
        waiting, wake = self._db.run("due_enqueue", keys, due_by, lease_end, _CLAIM_AT_ONCE, *names)
        try:
            if wake:
                # A whole match lasts as long as its bots' budgets allow.
                timeout = -1 if lane in BACKGROUND_LANES else 600
                queue.enqueue_call(JOB, timeout=timeout, result_ttl=0, failure_ttl=3600)
        except RedisError as error:
            if trouble_of(error) is not NO_MEMORY:  # then RQ stops, and workers look for themselves
                raise
        return int(waiting)

    def _keys(self, lane: Lane) -> tuple[str, ...]:
        """The times, the states, the queue, and each owner's last turn in the queue."""
        due = self._db.key("due", lane)
        return due, f"{due}:state", f"{due}:queue", f"{due}:turns"

"""The due set: what has to be done, and when. It is the truth; RQ's queues only carry it out.

A task stays in the set, under a lease, until its job has finished. A lost job or a dead worker
therefore delays it by one lease and never strands it.
"""

import logging
import secrets
from collections.abc import Mapping
from typing import Literal, NamedTuple, TypeAlias

from redis import RedisError
from rq import Queue
from rq.serializers import JSONSerializer

from cardhockey.store.database import Database, Write

log = logging.getLogger(__name__)

Lane: TypeAlias = Literal["live", "background"]
LANES: tuple[Lane, Lane] = ("live", "background")

JOB = "cardhockey_workers.runner.run"
LEASE_MS = 3_000
LONGEST_LEASE_MS = 300_000
WORKER_SILENCE_MS = 6_000
_CLAIM_AT_ONCE = 500


class Task(NamedTuple):
    """Run the job of this kind, in `cardhockey_workers.jobs`, for this id."""

    kind: str
    id: str
    lane: Lane = "live"

    @property
    def name(self) -> str:
        return f"{self.kind}:{self.id}"

    @property
    def job_prefix(self) -> str:
        return f"{self.kind}-{self.id.encode().hex()}"


Due: TypeAlias = Mapping[Task, int | None]  # when each task is to be due, if ever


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
        due, states = self._keys(task.lane)
        if at is None:
            return [("ZREM", due, task.name), ("HDEL", states, task.name)]
        return [
            ("ZADD", due, str(at if at > now else now + LEASE_MS), task.name),
            ("HSET", states, task.name, f"{at} {secrets.token_hex(4)} 0"),
        ]

    def schedule(self, task: Task, at: int | None) -> None:
        now = self._db.now()
        self._db.write(self.writes(task, at, now))
        if at is not None and at <= now:
            self.dispatch(task)

    def holds(self, task: Task) -> bool:
        return bool(self._db.call("HEXISTS", self._keys(task.lane)[1], task.name))

    def dispatch(self, task: Task) -> None:
        try:
            self.queues[task.lane].enqueue_call(
                JOB,
                args=task,
                job_id=f"{task.job_prefix}-{secrets.token_hex(4)}",
                description=task.name,
                timeout=600,
                result_ttl=0,
                failure_ttl=3600,
            )
        except RedisError as error:
            log.warning("%s is left to the sweeper: %s", task.name, type(error).__name__)

    def sweep(self, lane: Lane) -> int:
        """Dispatch whatever is due and not waiting in the queue. Returns how many tasks."""
        now = self._db.now()
        names = self._db.run("due_claim", self._keys(lane), now, now + LEASE_MS, _CLAIM_AT_ONCE)
        if not names:
            return 0
        waiting = {job.rpartition("-")[0] for job in self.queues[lane].get_job_ids()}
        tasks = [Task(*name.decode().split(":", 1), lane=lane) for name in names]  # type: ignore[misc]
        lost = [task for task in tasks if task.job_prefix not in waiting]
        for task in lost:
            self.dispatch(task)
        return len(lost)

    def begin(self, task: Task) -> str | None:
        """Lease a task to run it. Returns its state, or None if it is no longer due."""
        keys, now = self._keys(task.lane), self._db.now()
        state = self._db.run("due_begin", keys, task.name, now, LEASE_MS, LONGEST_LEASE_MS)
        return state.decode() if state else None

    def renew(self, task: Task) -> None:
        """Keep the lease of a task that is still running."""
        now = self._db.now()
        self._db.run("due_renew", self._keys(task.lane), task.name, now, now + LEASE_MS)

    def settle(self, task: Task, state: str, again_at: int | None) -> None:
        """Clear a finished task, or make it due again, unless it was changed as it ran."""
        now, states = self._db.now(), self._keys(task.lane)[1]
        settled = self._db.write_if(states, task.name, state, self.writes(task, again_at, now))
        if settled and again_at is not None and again_at <= now:
            self.dispatch(task)

    def overdue_ms(self, lane: Lane) -> int:
        """How long the oldest unfinished task has been due."""
        due, states = self._keys(lane)
        now = self._db.now()
        names = self._db.call("ZRANGEBYSCORE", due, "-inf", now + LONGEST_LEASE_MS)
        found = self._db.call("HMGET", states, *names) if names else []
        return now - min([now, *(int(state.split()[0]) for state in found if state)])

    def report_alive(self, lane: Lane) -> None:
        self._db.call("PSETEX", self._db.key("worker", lane), WORKER_SILENCE_MS, 1)

    def has_worker(self, lane: Lane) -> bool:
        return bool(self._db.call("EXISTS", self._db.key("worker", lane)))

    def _keys(self, lane: Lane) -> tuple[str, str]:
        return self._db.key("due", lane), self._db.key("due", lane, "state")

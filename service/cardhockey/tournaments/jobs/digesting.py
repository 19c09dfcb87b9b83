"""The standings. A worker keeps those of a large tournament ready, with a checkpoint of its fold.

A reader takes the worker's table if only results have come in since. After anything else, such as
a withdrawal or the end, it does not wait for the worker, but computes a table that shows it.

Any commit other than a result is called a milestone. A reader also computes the table itself if no
worker is running.
"""

import time
from contextlib import suppress
from functools import partial

from redis import RedisError

from cardhockey.offloading import offload
from cardhockey.service import Service
from cardhockey.tournaments.rules.standings import Standings
from cardhockey.tournaments.rules.state import Tournament
from cardhockey.tournaments.store.digests import Stamp
from cardhockey.tournaments.store.repository import digesting

INTERVAL_MS = 1_000
OVERDUE_MS = 10_000  # a worker that has not looked for this long is taken to be gone
CHECKPOINT_EVERY = 5_000  # of a tournament's `length`


def table_of(service: Service, t: Tournament) -> Standings:
    def compute() -> Standings:
        if t.is_large:
            _ask_a_worker(service, t)
        return offload(partial(Standings.of, t))

    moment: str | int = t.last.head
    if t.is_large:
        if table := _from_a_worker(service, t):
            return table
        moment = 0 if t.over else service.now() // INTERVAL_MS
    key = t.id, t.milestone, moment
    return service.tables.get(key, compute, lambda table: 1 + len(table.rows))


def digest(service: Service, tournament_id: str) -> int | None:
    """Bring the table and the checkpoint up to date. Returns when to look again, if ever."""
    digests, began = service.tournaments.digests, time.process_time()
    if (t := service.tournaments.find(tournament_id)) is None:
        return None
    head, checkpoint, _ = digests.stamp(tournament_id)
    moving = t.under_way or bool(t.live)
    if head != t.last.head or not moving:
        digests.save_table(tournament_id, Standings.of(t))
    length = t.version + t.scheduled + len(t.finished)  # a measure of the work to fold it
    if not (checkpoint and moving) or abs(length - checkpoint) >= CHECKPOINT_EVERY:
        digests.save_checkpoint(t)
        checkpoint = length
    digests.save_stamp(tournament_id, Stamp(t.last.head, checkpoint, service.now()))
    if service.tournaments.load(tournament_id) is None:  # it was purged meanwhile
        service.db.write([digests.removal(tournament_id)])
    # The largest fields are ranked less often, so that it takes a small share of a worker.
    rest = min(max(INTERVAL_MS, round(5_000 * (time.process_time() - began))), OVERDUE_MS // 2)
    return service.now() + rest if moving else None


def _from_a_worker(service: Service, t: Tournament) -> Standings | None:
    digests = service.tournaments.digests
    stamp = digests.stamp(t.id)
    recent = service.now() < stamp.checked_at + OVERDUE_MS
    table = digests.table(t.id, stamp) if recent or stamp.head == t.last.head else None
    return table if table and table.milestone == t.milestone else None


def _ask_a_worker(service: Service, t: Tournament) -> None:
    """The digests may have expired, or be those of another release."""
    with suppress(RedisError):  # a store that is full or read-only can still be read
        if not service.due.holds(task := digesting(t)):
            service.due.schedule(task, service.now())

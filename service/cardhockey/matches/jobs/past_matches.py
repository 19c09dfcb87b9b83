"""Upkeep of matches that are over: packing old ones, counting them again, and removing them."""

import logging
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import islice

from cardhockey.matches.rules.summaries import Outcome, list_name, outcome_of
from cardhockey.service import Service
from cardhockey.store.database import Database, Write
from cardhockey.store.due import Task
from cardhockey.store.streams import Conflict

log = logging.getLogger(__name__)

PACKING = Task("packing", "all", "background")
_PACKING_PAUSE_MS = 100
_PACKED_AT_ONCE = 50


def begin_packing(service: Service) -> None:
    _start_search(service.db)
    service.due.schedule(PACKING, service.now())


def pack_old_matches(service: Service) -> int | None:
    """Pack a few matches that an earlier release finished. Returns when to go on, if need be."""
    db, matches, key = service.db, service.matches, _search_key(service.db)
    cursor, ids = matches.streams.unpacked_ids(int(db.call("HGET", key, "cursor") or 0))
    ended = [id_ for id_, stage in zip(ids, matches.stages(ids), strict=True) if stage == "over"]
    if some := list(islice(filter(None, map(matches.load_intact, ended)), _PACKED_AT_ONCE)):
        matches.renew(some)
        db.call("HINCRBY", key, "packed", len(some))
    if len(some) < _PACKED_AT_ONCE and cursor:
        db.call("HSET", key, "cursor", cursor)
    elif len(some) < _PACKED_AT_ONCE:
        packed = int(db.call("HGET", key, "packed") or 0)
        _start_search(db)
        if not packed:  # only a search that finds nothing shows that nothing was missed
            return None
        log.info("Finished matches packed: %d.", packed)
    return service.now() + _PACKING_PAUSE_MS


def _start_search(db: Database) -> None:
    """Search from the start, since a cursor means nothing to a Redis that has restarted."""
    db.call("DEL", _search_key(db))


def _search_key(db: Database) -> str:
    return db.key("due", "packing-search")


def recount(service: Service, player: str) -> None:
    read: set[str] = set()

    def unread() -> Iterator[Outcome]:
        for _, listed in service.matches.lists.walk(list_name("past", player)):
            if listed.id in read:
                continue
            read.add(listed.id)
            if history := service.matches.load_intact(listed.id):
                outcome = outcome_of(history)
                if outcome.summary != listed:
                    service.matches.renew([history])
                yield outcome
            elif kept := service.results.retired_as(listed.id):
                yield kept

    service.results.replace(player, list(unread()))
    for outcome in unread():  # those that ended meanwhile
        service.results.count(outcome)


def due_again(service: Service, subjects: Iterable[str]) -> list[Write]:
    now = service.now()
    return [
        write for each in subjects for write in service.due.writes(refresh_task(each), now, now)
    ]


def refresh_task(subject: str) -> Task:
    return Task("refresh", subject, "background", "refresh")


def discard(service: Service, match_ids: Sequence[str]) -> None:
    """Remove these matches, except any that a player sat in: it is part of their history."""
    for each, stage in zip(match_ids, service.matches.stages(match_ids), strict=True):
        history = service.matches.load(each, keep=False) if stage == "over" else None
        if history and not any(place.player for place in history.match.places):
            with suppress(Conflict):
                service.matches.discard(history)

"""Upkeep of matches that are over: packing old ones, counting them again, and removing them."""

import logging
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import chain, islice

from cardhockey.matches.rules.summaries import Outcome, list_name, outcome_of
from cardhockey.matches.store.results import Counted
from cardhockey.paging import batches, id_at
from cardhockey.service import Service
from cardhockey.store.database import Database, Write
from cardhockey.store.due import Task
from cardhockey.store.streams import Conflict

log = logging.getLogger(__name__)

PACKING = Task("packing", "all", "background")
_PACKING_PAUSE_MS = 100
_PACKED_AT_ONCE = 50
_READ_AT_ONCE = 100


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


def recount(service: Service, players: Mapping[str, dict[str, Counted]]) -> None:
    """Count players' statistics again, in one step. Each comes with the matches that are known."""

    def unread(player: str) -> Iterator[Outcome]:
        listed = map(id_at, service.matches.lists.positions(list_name("past", player)))
        return outcomes_of(service, [id_ for id_ in listed if id_ not in players[player]])

    for player, counted in players.items():
        counted |= {each.summary.id: Counted.of(each, player) for each in unread(player)}
    service.results.replace(players)
    for outcome in chain.from_iterable(map(unread, players)):  # those that ended meanwhile
        service.results.count(outcome)


def outcomes_of(service: Service, match_ids: Iterable[str]) -> Iterator[Outcome]:
    """Of those that are over, and either stored or retired."""
    for ids in batches(match_ids, _READ_AT_ONCE):
        stored = {history.id: history for history in service.matches.survey(ids)}
        yield from (outcome_of(history) for history in stored.values() if history.match.over)
        yield from filter(None, (service.results.retired_as(i) for i in ids if i not in stored))


def due_again(service: Service, subjects: Iterable[str]) -> list[Write]:
    now = service.now()
    return [
        write for each in subjects for write in service.due.writes(refresh_task(each), now, now)
    ]


def refresh_task(subject: str) -> Task:
    return Task("refresh", subject, "background", "refresh")


def discard(service: Service, match_ids: Sequence[str]) -> None:
    """Remove these matches, except any that a player sat in: it is part of their history."""
    for history in service.matches.survey(match_ids):
        if history.match.over and not any(place.player for place in history.match.places):
            with suppress(Conflict):
                service.matches.discard(history)

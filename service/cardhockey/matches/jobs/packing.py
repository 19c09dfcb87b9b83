"""Packing the matches that format 1 left as streams.

Each match is packed in one step, and is served alike before and after. So the search can stop at
any point, and where it has got to is only a hint.
"""

import logging
from itertools import islice

from cardhockey.matches.store.repository import Matches
from cardhockey.service import Service
from cardhockey.store.database import Database
from cardhockey.store.due import Task

PACKING = Task("packing", "all", "background")
_PACKING_PAUSE_MS = 100


def begin_packing(service: Service) -> None:
    _start_search(service.db)
    service.due.schedule(PACKING, service.now())


def pack_old_matches(service: Service) -> int | None:
    """Pack a few matches that an earlier release finished. Returns when to go on, if need be."""
    more = _pack_some(service.db, service.matches)
    return service.now() + _PACKING_PAUSE_MS if more else None


log = logging.getLogger(__name__)

_PACKED_AT_ONCE = 50


def _start_search(db: Database) -> None:
    """Search from the start, since a cursor means nothing to a Redis that has restarted."""
    db.call("DEL", _key(db))


def _pack_some(db: Database, matches: Matches) -> bool:
    """Pack a few matches. Says whether there is more to do."""
    key = _key(db)
    cursor, ids = matches.streams.unpacked_ids(int(db.call("HGET", key, "cursor") or 0))
    ended = [id_ for id_, stage in zip(ids, matches.stages(ids), strict=True) if stage == "over"]
    if some := list(islice(filter(None, map(matches.load_intact, ended)), _PACKED_AT_ONCE)):
        matches.renew(some)
        db.call("HINCRBY", key, "packed", len(some))
    if len(some) == _PACKED_AT_ONCE:
        return True
    if cursor:
        db.call("HSET", key, "cursor", cursor)
        return True
    # Only a search that finds nothing shows that nothing was missed.
    if packed := int(db.call("HGET", key, "packed") or 0):
        log.info("Finished matches packed: %d.", packed)
    _start_search(db)
    return bool(packed)


def _key(db: Database) -> str:
    return db.key("due", "packing-search")

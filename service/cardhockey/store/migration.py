"""From stored format 1 to 2: packing the matches that ended as streams.

Each match is packed in one step, and is served alike before and after. So the search can stop at
any point, and where it has got to is only a hint.
"""

import logging
from itertools import islice

from cardhockey.store.database import Database
from cardhockey.store.matches import Matches

log = logging.getLogger(__name__)

_PACKED_AT_ONCE = 50


def begin(db: Database) -> None:
    """Search from the start, since a cursor means nothing to a Redis that has restarted."""
    db.call("DEL", _key(db))


def step(db: Database, matches: Matches) -> bool:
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
    begin(db)
    return bool(packed)


def _key(db: Database) -> str:
    return db.key("due", "packing-search")

"""Small things kept beside a match's stream, and removed with it."""

import orjson

from cardhockey.engine.plain import Json
from cardhockey.ids import new_id
from cardhockey.store.database import Database, Write

FAULTS_KEPT = 50
FAULT_DETAIL_CHARACTERS = 4_000
_MONTH_SECONDS = 30 * 24 * 3600


def save_analysis(db: Database, match_id: str, analysis: Json) -> None:
    db.call("SET", db.key("analysis", match_id), orjson.dumps(analysis))


def find_analysis(db: Database, match_id: str) -> Json | None:
    found = db.call("GET", db.key("analysis", match_id))
    return orjson.loads(found) if found else None


def record_fault(db: Database, match_id: str, version: int, seat: int, detail: str) -> None:
    """Keep what a hosted bot did wrong at this version. It may name the seat's cards."""
    key = db.key("faults", match_id)
    text = detail[-FAULT_DETAIL_CHARACTERS:].encode(errors="replace").decode()
    fault = orjson.dumps({"version": version, "seat": seat, "detail": text}).decode()
    db.write(
        [
            ("RPUSH", key, fault),
            ("LTRIM", key, "0", str(FAULTS_KEPT - 1)),
            ("EXPIRE", key, str(_MONTH_SECONDS)),
        ]
    )


def faults_of(db: Database, match_id: str) -> list[Json]:
    return [orjson.loads(each) for each in db.call("LRANGE", db.key("faults", match_id), 0, -1)]


def rematch_id(db: Database, match_id: str, used: str = "") -> str:
    """The id of a match's rematch, the same for everyone who asks. It is never the `used` one."""
    key = db.key("rematch", match_id)
    db.write_if(
        key, "id", used, [("HSET", key, "id", new_id()), ("EXPIRE", key, str(_MONTH_SECONDS))]
    )
    return find_rematch_id(db, match_id) or rematch_id(db, match_id)


def find_rematch_id(db: Database, match_id: str) -> str:
    """The latest `rematch_id`, or "" if nobody has asked."""
    found = db.call("HGET", db.key("rematch", match_id), "id")
    return found.decode() if found else ""


def removal(db: Database, match_id: str) -> Write:
    return ("DEL", *(db.key(kind, match_id) for kind in ("analysis", "faults", "rematch")))

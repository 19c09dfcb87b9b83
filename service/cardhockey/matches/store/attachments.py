"""What is kept beside a match's stream: its analysis, its rematch, faults and bots' logs."""

import json
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import chain
from typing import NamedTuple

import orjson

from cardhockey.accounts.rules.players import account_topic
from cardhockey.config import DAY_MS, Config
from cardhockey.engine import Seat, plain
from cardhockey.engine.plain import Json
from cardhockey.ids import is_player, new_id
from cardhockey.matches.rules.history import History
from cardhockey.store.database import Database, Write
from cardhockey.store.pubsub import publication
from cardhockey.submissions.rules.reports import LoggedFault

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


class Rematches:
    """A match, its rematches and theirs are a series, which has one rematch at a time.

    The series has the id of its first match, whose hash holds the latest rematch's `id` and a
    field for each player. A later match's hash names the `series`.
    """

    def __init__(self, db: Database, match_id: str) -> None:
        self._db = db
        self._series = self._read(match_id, "series") or match_id

    def latest(self) -> str:
        """The id of the latest rematch, or "" if nobody has asked. It may be yet to be created."""
        return self._read(self._series, "id")

    def after(self, used: str) -> str:
        """The next rematch's id, the same for everyone who asks. It is never the `used` one."""
        new = new_id()
        writes = [*self._set(self._series, id=new), *self._set(new, series=self._series)]
        self._db.write_if(self._key(self._series), "id", used, writes)
        return self.latest() or self.after("")

    def announce(self, players: Iterable[str]) -> None:
        """Count these players in, and have all who are counted look at the latest rematch."""
        self._db.write(self._set(self._series, **{f"player:{each}": "" for each in players}))
        fields = map(bytes.decode, self._db.call("HGETALL", self._key(self._series)))
        everyone = (each.removeprefix("player:") for each in fields if is_player(each))
        self._db.write([publication(self._db, account_topic(each)) for each in everyone])

    def _read(self, match_id: str, field: str) -> str:
        found = self._db.call("HGET", self._key(match_id), field)
        return found.decode() if found else ""

    def _set(self, match_id: str, /, **fields: str) -> list[Write]:
        key = self._key(match_id)
        return [("HSET", key, *chain(*fields.items())), ("EXPIRE", key, str(_MONTH_SECONDS))]

    def _key(self, match_id: str) -> str:
        return self._db.key("rematch", match_id)


def removal(db: Database, match_id: str) -> Write:
    return ("DEL", *(db.key(kind, match_id) for kind in ("analysis", "faults", "rematch")))


SEAT_BYTES = 32 << 10  # of output, and as much again of faults


class Note(NamedTuple):
    seat: Seat
    version: int  # that the bot was shown
    submission: str
    said: str | LoggedFault


class Log(NamedTuple):
    notes: list[Note]
    truncated: set[Seat]


class BotLogs:
    """An owner's log of a match is a hash. Storing a note a second time changes nothing."""

    def __init__(self, db: Database, config: Config) -> None:
        self._db = db
        self._config = config

    def add(self, owner: str, history: History, notes: Sequence[Note]) -> None:
        fields: list[str | bytes] = []
        sizes: Counter[str] = Counter()
        for seat, version, submission, said in notes:
            part = f"{seat}:{'output' if isinstance(said, str) else 'faults'}"
            if sizes[part] <= SEAT_BYTES:  # the script would only leave the rest out
                # A bot chooses its own words, and they need not be valid Unicode.
                text = json.dumps([submission, plain.write(said)], ensure_ascii=False)
                fields += part, str(version), (encoded := text.encode(errors="replace"))
                sizes[part] += len(encoded)
        keys = (self._key(owner, history), *self._accounts(owner))
        kept_ms = round(self._config.bot_log_days * DAY_MS)
        limits = SEAT_BYTES, self._config.max_bot_logs_mb << 20, kept_ms
        start = self._db.key("log", owner, "")
        self._db.run("bot_log", keys, start, self._db.now(), *limits, *fields)

    def read(self, owner: str, history: History) -> Log:
        notes, truncated = [], set()
        for field, value in self._db.call("HGETALL", self._key(owner, history)).items():
            match field.decode().split(":"):
                case [seat, _] if int(value) > SEAT_BYTES:
                    truncated.add(int(seat))
                case [seat, part, version]:
                    submission, said = orjson.loads(value)
                    said = said if part == "output" else LoggedFault(**said)
                    notes.append(Note(int(seat), int(version), submission, said))
        return Log(notes, truncated)

    def erase(self, owner: str) -> None:
        order, sizes = self._accounts(owner)
        names = self._db.call("ZRANGE", order, 0, -1)
        self._db.call(
            "UNLINK", order, sizes, *(self._db.key("log", owner, n.decode()) for n in names)
        )

    def _key(self, owner: str, history: History) -> str:
        # A match that is begun again after a crash may have another deal, and only one is stored.
        return self._db.key("log", owner, f"{history.id}.{history.match.setup.commitment[:12]}")

    def _accounts(self, owner: str) -> tuple[str, str]:
        """An owner's logs by age, and their sizes."""
        return self._db.key("logs", owner), self._db.key("logs", owner, "sizes")

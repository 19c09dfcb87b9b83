"""A sheet has a row of fixed width for each ended match of a player, a bot or a contest.

As columns, 100,000 rows are filtered, ranked or added up in about a millisecond. So no filter needs
an index of its own, and each is defined once, in `Sheet.select`.
"""

import json
import struct
from binascii import a2b_base64, b2a_base64
from collections.abc import Collection, Iterable, Mapping, Sequence, Set
from dataclasses import dataclass, fields
from functools import cached_property
from hashlib import blake2b
from typing import Any, Literal, NamedTuple, TypeAlias, get_args

import numpy as np
from numpy.typing import NDArray

from cardhockey.engine import Score
from cardhockey.engine.events import Finish, Winner
from cardhockey.engine.refusals import Invalid
from cardhockey.engine.rulesets import RULESETS
from cardhockey.engine.seats import SEATS
from cardhockey.engine.state import Status
from cardhockey.ids import digest_of
from cardhockey.matches.rules.highlights import Highlight
from cardhockey.matches.rules.summaries import CALLS_KEPT, Outcome, Result, calls_in
from cardhockey.paging import batches

Array: TypeAlias = NDArray[Any]
Mask: TypeAlias = NDArray[np.bool_]
Sort: TypeAlias = Literal["newest", "margin", "comeback"]

# A change to any of these needs a new `REVISION`, in store/database.py.
_PAIRS_A_ROW = 3  # of metadata. A match with more has `extra` copies of its row for them
_ROW = np.dtype(
    [
        ("id", "S20"),
        ("created", "<i8"),
        ("ended", "<i8"),
        ("seats", "<u8", 4),  # this and the next two are digests
        ("creator", "<u8"),
        ("metadata", "<u4", _PAIRS_A_ROW),
        ("number", "<u4"),  # in its contest's sheet
        ("flags", "<u2"),
        ("goals", "u1", 2),
        *((name, "u1") for name in ("status", "winner", "reason", "ruleset", "comeback", "left")),
        ("calls", "u1", len(SEATS) * CALLS_KEPT),
    ]
)
_PACKER = struct.Struct(f"<20s2q5Q{_PAIRS_A_ROW + 1}IH8B{len(SEATS) * CALLS_KEPT}s")
_HIGHLIGHTS: tuple[Highlight, ...] = get_args(Highlight)
_FLAGS = (*_HIGHLIGHTS, "public", "started", "counted", "imported", "extra")
_STATUSES: tuple[Status, ...] = get_args(Status)
_WINNERS: tuple[Winner | None, ...] = ("home", "away", "draw", None)
_FINISHES: tuple[Finish, ...] = get_args(Finish)
_HOME, _AWAY = 0b0101, 0b1010  # sets of seats

TIES = 10**10  # a sort's key is a number of goals times this, plus what tells equals apart


@dataclass(frozen=True, slots=True, kw_only=True)
class Search:
    """The filters of every list of matches, and the page that is wanted."""

    cursor: str | None = None
    limit: int = 50
    sort: Sort | None = None
    ruleset: str | None = None
    status: Set[Status] = frozenset()  # any of these, or with none any at all
    entrant: str | None = None  # bot:NAME or player:ID
    opponent: str | None = None
    result: Result | None = None
    min_margin: int | None = None
    highlight: Highlight | None = None
    counted: bool | None = None
    imported: bool | None = None
    metadata: str | None = None  # KEY:VALUE
    round: int | None = None
    since: int | None = None
    until: int | None = None

    @property
    def sides(self) -> tuple[str | None, str | None]:
        return self.entrant, self.opponent

    def asks_beyond(self, *names: str) -> bool:
        """Whether it has a filter or a sort other than these."""
        others = (it for it in fields(self) if it.name not in ("cursor", "limit", *names))
        return any(getattr(self, each.name) != each.default for each in others)

    def check_side(self, owner: str | None) -> None:
        if self.result not in (None, "draw") and not (owner or self.entrant or self.opponent):
            raise Invalid("result", "give an entrant too, to say whose result is meant")


def pairs_in(metadata: str | None) -> list[str]:
    """`KEY:VALUE` for each of its own keys that holds a text, a number, true, false or null."""
    read = json.loads(metadata, parse_int=str, parse_float=str) if metadata else {}
    return [
        f"{key}:{value if isinstance(value, str) else json.dumps(value)}"
        for key, value in read.items()
        if not isinstance(value, dict | list)
    ]


def _pair_digest(pair: str) -> int:
    """A reader checks what it finds, so two pairs may share one."""
    return int.from_bytes(blake2b(pair.encode(errors="replace"), digest_size=4).digest())


def rows_of(outcome: Outcome, number: int = 0) -> list[str]:
    """A match's row, and then any extra ones. Each is base64, so that rows can be joined."""
    match = outcome.summary
    marks = {
        "public": match.visibility == "public",
        "started": match.started,
        "counted": match.counted or match.counts_for_bots,
        "imported": match.imported,
    }
    flags = sum(map(_bit, (*match.highlights, *filter(marks.get, marks))))
    times = match.created_at, match.ended_at or 0
    people = *map(digest_of, match.seats), digest_of(f"player:{match.creator}")
    facts = (
        *match.score,
        _STATUSES.index(match.status),
        _WINNERS.index(match.winner),
        _FINISHES.index(match.reason) if match.winner else 0,
        list(RULESETS).index(match.ruleset),
        match.comeback,
        sum(1 << seat for seat in match.left),
        bytes(min(count, 255) for count in outcome.calls),
    )
    rows = []
    for some in list(batches(map(_pair_digest, pairs_in(match.metadata)), _PAIRS_A_ROW)) or [[]]:
        pairs = *some, *[0] * (_PAIRS_A_ROW - len(some))
        row = _PACKER.pack(match.id.encode(), *times, *people, *pairs, number, flags, *facts)
        rows.append(b2a_base64(row, newline=False).decode())
        flags |= _bit("extra")
    return rows


def id_in(row: str) -> str:
    return a2b_base64(row)[:20].rstrip(b"\0").decode()


def _bit(flag: str) -> int:
    return 1 << _FLAGS.index(flag)


class Row(NamedTuple):
    """What a contest's list shows of a finished match."""

    home: int  # this and the next are digests
    away: int
    winner: Winner | None
    reason: Finish
    score: Score
    highlights: tuple[Highlight, ...]
    comeback: int
    ended_at: int


class Met(NamedTuple):
    """A record against one opponent, who had this seat in this match."""

    match: str
    seat: int
    wins: int
    draws: int
    losses: int
    goals_for: int
    goals_against: int


class Sheet:
    """Rows as columns. The last axis of each column is the row."""

    def __init__(self, columns: Mapping[str, Array]) -> None:
        self._columns = columns

    @classmethod
    def of(cls, rows: bytes) -> "Sheet":
        table = np.frombuffer(a2b_base64(rows), _ROW)
        return cls({name: np.ascontiguousarray(table[name].T) for name in _ROW.names or ()})

    @classmethod
    def joined(cls, sheets: Sequence["Sheet"]) -> "Sheet":
        names = sheets[0]._columns
        return cls({name: np.concatenate([it[name] for it in sheets], axis=-1) for name in names})

    def __len__(self) -> int:
        return len(self["id"])

    def __getitem__(self, column: str) -> Array:
        return self._columns[column]

    def only(self, keep: Mask) -> "Sheet":
        """Those of these matches, apart from any contest's numbers."""
        return self._at(np.flatnonzero(keep & self.current))

    def has(self, flag: str) -> Mask:
        return (self["flags"] & _bit(flag)).astype(bool)

    @cached_property
    def numbered(self) -> Array:
        """By a match's number, its row or -1. Of one that was played again, the last counts."""
        rows = np.full(self["number"].max(initial=0) + 1, -1)
        np.maximum.at(rows, self["number"], np.arange(len(self)))
        return rows

    @cached_property
    def current(self) -> Mask:
        """One row for each match."""
        latest = self.numbered[self["number"]] == np.arange(len(self))
        return np.asarray((latest | (self["number"] == 0)) & ~self.has("extra"))

    def id_at(self, row: int) -> str:
        return str(self["id"][row].decode())

    def row_of(self, number: int) -> Row | None:
        if number >= len(self.numbered) or (row := self.numbered[number]) < 0:
            return None
        home, away, *_ = self["seats"][:, row].tolist()
        return Row(
            home,
            away,
            _WINNERS[self["winner"][row]],
            _FINISHES[self["reason"][row]],
            Score(*self["goals"][:, row].tolist()),
            tuple(name for name in _HIGHLIGHTS if self["flags"][row] & _bit(name)),
            int(self["comeback"][row]),
            int(self["ended"][row]),
        )

    def seats_of(self, occupants: Collection[str]) -> Array:
        """For each row, a bit for each seat that one of these held."""
        held = np.zeros(self["seats"].shape, np.uint8)
        for each in occupants:  # quicker than `isin`, even for a member's 200 versions
            held |= (self["seats"] == np.uint64(digest_of(each))).view(np.uint8)
        return np.asarray(held[0] | held[1] * 2 | held[2] * 4 | held[3] * 8)

    def is_of(self, player: str) -> Mask:
        """Whether the player created the match or sat in it."""
        own = f"player:{player}"
        return np.asarray((self["creator"] == digest_of(own)) | (self.seats_of([own]) != 0))

    def select(
        self,
        search: Search,
        *,
        time: str = "ended",
        owner: str | None = None,
        stands_for: Mapping[str, Collection[str]] | None = None,
        among: int = _HOME | _AWAY,
    ) -> Mask:
        """The rows that pass. Of those that pass `metadata`, a few may lack it.

        `owner` is whose list it is. `stands_for` gives the occupants that an entrant means, and
        `among` the seats that count as theirs.
        """

        def seats(who: str | None) -> Array:
            return self.seats_of((stands_for or {}).get(who, [who]) if who else ()) & among

        keep = self.current.copy()
        if search.metadata:
            keep = (self["metadata"] == _pair_digest(search.metadata)).any(axis=0)
        if search.ruleset:
            keep &= self["ruleset"] == list(RULESETS).index(search.ruleset)
        if search.status:
            keep &= np.isin(self["status"], list(map(_STATUSES.index, search.status)), kind="sort")
        if search.since is not None:
            keep &= self[time] >= search.since
        if search.until is not None:
            keep &= self[time] < search.until
        if search.min_margin is not None or search.sort == "margin":
            keep &= (self.margins >= (search.min_margin or 0)) & self._won_by(
                "home", "away", "draw"
            )
        if search.highlight:
            keep &= self.has(search.highlight)
        if search.sort == "comeback":
            keep &= self["comeback"] > 0
        if search.imported is not None:
            keep &= self.has("imported") == search.imported

        if search.entrant or search.opponent or search.result or search.counted is not None:
            subject = search.entrant or owner
            theirs = seats(search.opponent) if search.opponent else None
            own = _across(theirs) if theirs is not None and not subject else seats(subject)
            if search.entrant or search.opponent:
                keep &= own != 0
            if theirs is not None and subject:
                keep &= (_across(own) & theirs) != 0
            if search.result == "draw" and not (subject or search.opponent):
                keep &= self._won_by("draw")
            elif search.result:
                keep &= self.results(own)[search.result]
            if search.counted is not None:
                has_side = _across(own) != 0 if subject else True
                keep &= (self.has("counted") & has_side) == search.counted
        return keep

    @cached_property
    def margins(self) -> Array:
        home, away = self["goals"].astype(np.int64)
        return np.asarray(abs(home - away))

    def results(self, own: Array) -> dict[Result, Mask]:
        """From the side of whoever held these seats. One who sat on both teams has none."""
        home, away = _across(own) == _AWAY, _across(own) == _HOME
        left = (home | away) & ((own & self["left"]) != 0)
        won, lost = self._won_by("home") & ~left, self._won_by("away") & ~left
        return {
            "win": (home & won) | (away & lost),
            "draw": (home | away) & self._won_by("draw") & ~left,
            "loss": (home & lost) | (away & won),
            "left": left,
        }

    def keys(self, sort: Sort | None, ties: Array) -> Array:
        """What to rank the rows by. `ties` are under `TIES`, and order those with equal goals."""
        goals = self.margins if sort == "margin" else self["comeback"].astype(np.int64)
        return np.asarray(goals * TIES + ties)

    def totals(self, occupant: str, ruleset: str) -> dict[str, int]:
        """The counted matches of one who never leaves, under the names of a player's tallies."""
        rows = np.flatnonzero(self.select(Search(ruleset=ruleset, counted=True), owner=occupant))
        own = self._at(rows[np.lexsort((self["id"][rows], self["ended"][rows]))])
        seats = own.seats_of([occupant])
        results, (scored, conceded) = own.results(seats), own._goals_of(seats)
        setbacks = np.flatnonzero(~results["win"])
        streaks = np.diff([-1, *setbacks, len(own)]) - 1
        by_seat = own["calls"].reshape(len(SEATS), CALLS_KEPT, -1)
        calls = sum(by_seat[seat][:, (seats >> seat & 1) == 1].sum(axis=1) for seat in SEATS)
        totals = {
            **{result: mask.sum() for result, mask in results.items()},
            **dict(zip(calls_in(ruleset), np.asarray(calls), strict=False)),
            "goals_for": scored.sum(),
            "goals_against": conceded.sum(),
            "win_streak": streaks[-1],
            "best_win_streak": streaks.max(),
        }
        return {name: int(amount) for name, amount in totals.items()}

    def opponents(self, occupant: str, most: int) -> list[Met]:
        """Everyone on the other team of a counted match, the most often met first."""
        seats = self.seats_of([occupant])
        results = self.results(seats)
        figures = results["win"], results["draw"], results["loss"], *self._goals_of(seats)
        counted = np.flatnonzero(self.current & self.has("counted") & np.any(figures[:3], axis=0))
        first = ((seats[counted] & _HOME) != 0).astype(np.int64)  # the other team's lower seat
        two = self["seats"][first, counted] != self["seats"][first + 2, counted]
        rows, places = np.r_[counted, counted[two]], np.r_[first, first[two] + 2]
        _, samples, whose, times = np.unique(self["seats"][places, rows], True, True, True)
        sums = [np.bincount(whose, each[rows]) for each in figures]
        return [
            Met(self.id_at(rows[at]), int(places[at]), *(int(each[who]) for each in sums))
            for who in np.argsort(-times, kind="stable")[:most]
            for at in [samples[who]]
        ]

    def _at(self, rows: Array) -> "Sheet":
        columns = {name: column[..., rows] for name, column in self._columns.items()}
        return Sheet(columns | {"number": np.zeros_like(columns["number"])})

    def _won_by(self, *winners: Winner) -> Mask:
        return np.isin(self["winner"], list(map(_WINNERS.index, winners)), kind="sort")

    def _goals_of(self, own: Array) -> Array:
        """For and against."""
        return np.where(own & _HOME, self["goals"], self["goals"][::-1])


def _across(seats: Array) -> Array:
    """The other team's seats, or none for someone who sat on both teams or on neither."""
    home, away = (seats & _HOME) != 0, (seats & _AWAY) != 0
    return np.asarray((home & ~away) * np.uint8(_AWAY) | (away & ~home) * np.uint8(_HOME))


def ranked(keys: Array, keep: Mask, size: int) -> Iterable[list[tuple[int, int]]]:
    """The key and the index of each row that is kept, highest first, in ever larger groups.

    Only the groups that are asked for are sorted. Equal keys come in the same group.
    """
    rows = np.flatnonzero(keep)
    while len(rows):
        left = keys[rows]
        top = left >= (np.partition(left, -size)[-size] if len(rows) > size else left.min())
        yield sorted(zip(left[top].tolist(), rows[top].tolist(), strict=True), reverse=True)
        rows, size = rows[~top], 4 * size

"""Players' statistics, and the results that outlive their match's stream."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import chain, product
from typing import NamedTuple

import orjson

from cardhockey.engine import plain
from cardhockey.engine.rulesets import RULESETS
from cardhockey.matches.rules.summaries import Outcome
from cardhockey.paging import batches, position
from cardhockey.store.database import Database, Write

_PARTS = ("totals", "wins", "setbacks", "streaks")


BEING_BUILT = -1  # the revision while lists that were lost are made again


class Counted(NamedTuple):
    """What one match adds to one player's statistics."""

    position: str
    ruleset: str
    tally: Mapping[str, int]

    @classmethod
    def of(cls, outcome: Outcome, player: str) -> "Counted":
        """Its tally is empty if the match does not count."""
        match = outcome.summary
        return cls(
            position(match.ended_at or 0, match.id), match.ruleset, outcome.tallies.get(player, {})
        )


class Results:
    def __init__(self, db: Database) -> None:
        self._db = db
        self._retired = db.key("retired")
        # It is no projection: a tournament that knew of these may have been deleted.
        self._annulled = db.key("annulled")
        self._revision = db.key("index", "revision")

    def count(self, outcome: Outcome) -> None:
        """Add a match to its players' statistics. Counting it again changes nothing."""
        for player in outcome.tallies:
            place, ruleset, tally = Counted.of(outcome, player)
            keys = [*self._keys(player, ruleset), self._annulled]
            amounts = orjson.dumps({name: str(amount) for name, amount in tally.items()})
            self._db.run("count_result", keys, outcome.summary.id, place, amounts)

    def replace(self, players: Mapping[str, Mapping[str, Counted]]) -> None:
        """Make each player's statistics those of these matches alone, as `count` would."""
        annulled = self.annulled_among([id_ for matches in players.values() for id_ in matches])
        writes: list[Write] = []
        for (player, matches), ruleset in product(players.items(), RULESETS):
            keys = self._keys(player, ruleset)
            writes.append(("DEL", *keys))
            own = (each for id_, each in matches.items() if id_ not in annulled)
            if counted := sorted(each for each in own if each.tally and each.ruleset == ruleset):
                writes += _statistics(keys, counted)
        self._db.write(writes)

    def players(self) -> set[str]:
        """Those who have statistics."""
        return {name.partition(":")[0] for name in self._db.scan("index", "stats")}

    def annul(self, match_id: str) -> Write:
        """From then on the match is never counted. What was counted before needs `replace`."""
        return ("HSET", self._annulled, match_id, "")

    def annulled_among(self, match_ids: Sequence[str]) -> set[str]:
        found = self._db.call("HMGET", self._annulled, *match_ids) if match_ids else []
        return {id_ for id_, mark in zip(match_ids, found, strict=True) if mark is not None}

    def annulled(self) -> list[bytes]:
        return list(self._db.call("HGETALL", self._annulled))

    def revision(self) -> int:
        """Which release's way of listing and counting the indexes follow."""
        return int(self._db.call("GET", self._revision) or 0)

    def note_revision(self, revision: int) -> None:
        self._db.write([("SET", self._revision, str(revision))])

    def totals(self, player: str, ruleset: str) -> dict[str, int]:
        found = self._db.call("HGETALL", self._keys(player, ruleset)[0])
        return {name.decode(): int(float(amount)) for name, amount in found.items()}

    def retire(self, outcome: Outcome) -> Write:
        kept = plain.write(outcome) | {"summary": plain.write_brief(outcome.summary)}
        return ("HSET", self._retired, outcome.summary.id, orjson.dumps(kept).decode())

    def is_retired(self, match_id: str) -> bool:
        return bool(self._db.call("HEXISTS", self._retired, match_id))

    def retired(self) -> Iterator[Outcome]:
        for _, kept in self._db.redis.hscan_iter(self._retired, count=500):
            yield _read(kept)

    def retired_as(self, match_id: str) -> Outcome | None:
        kept = self._db.call("HGET", self._retired, match_id)
        return _read(kept) if kept else None

    def _keys(self, player: str, ruleset: str) -> list[str]:
        return [self._db.key("index", "stats", player, ruleset, part) for part in _PARTS]


def _statistics(keys: Sequence[str], in_order: Sequence[Counted]) -> Iterator[Write]:
    totals, streaks, last_setback = Counter[str](), Counter[str](), "0"
    wins: list[tuple[str, str]] = []
    setbacks: list[tuple[str, str]] = []
    for place, _, tally in in_order:
        totals.update(tally)
        if "win" in tally:
            wins.append(("0", place))
            streaks[last_setback] += 1
        else:
            setbacks.append(("0", last_setback := place))
    totals["win_streak"] = streaks[last_setback]
    totals["best_win_streak"] = max(streaks.values(), default=0)
    yield "HSET", keys[0], *(str(word) for pair in totals.items() for word in pair)
    lengths = [(str(length), start) for start, length in streaks.items()]
    for key, members in zip(keys[1:], (wins, setbacks, lengths), strict=True):
        yield from (("ZADD", key, *chain(*some)) for some in batches(members, 1_000))


def _read(kept: bytes) -> Outcome:
    outcome: Outcome = plain.read(Outcome, orjson.loads(kept), "outcome")
    return outcome

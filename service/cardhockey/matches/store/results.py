"""Players' statistics, and the results that outlive their match's stream."""

from collections.abc import Iterable, Iterator, Sequence

import orjson

from cardhockey.engine import plain
from cardhockey.engine.rulesets import RULESETS
from cardhockey.matches.rules.summaries import Outcome
from cardhockey.paging import position
from cardhockey.store.database import Database, Write

_PARTS = ("totals", "wins", "setbacks", "streaks")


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
            self._count(player, outcome.summary.ruleset, [outcome])

    def replace(self, player: str, outcomes: Sequence[Outcome]) -> None:
        """Make a player's statistics those of these matches alone."""
        for ruleset in RULESETS:
            own = (o for o in outcomes if o.summary.ruleset == ruleset and player in o.tallies)
            self._count(player, ruleset, own, "anew")

    def annul(self, match_id: str) -> Write:
        """From then on the match is never counted. What was counted before needs `replace`."""
        return ("HSET", self._annulled, match_id, "")

    def annulled_among(self, match_ids: Sequence[str]) -> set[str]:
        found = self._db.call("HMGET", self._annulled, *match_ids) if match_ids else []
        return {id_ for id_, mark in zip(match_ids, found, strict=True) if mark is not None}

    def revision(self) -> int:
        """Which release's way of counting the statistics follow."""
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

    def clear(self) -> None:
        for name in self._db.scan("index", "stats"):
            # A player's keys go together, or a result counted meanwhile would be half remembered.
            player, ruleset, _ = name.split(":")
            self._db.call("UNLINK", *self._keys(player, ruleset))

    def _count(self, player: str, ruleset: str, outcomes: Iterable[Outcome], how: str = "") -> None:
        results = [
            (
                each.summary.id,
                position(each.summary.ended_at or 0, each.summary.id),
                each.summary.result_for(player) == "win",
                {name: str(amount) for name, amount in each.tallies[player].items()},
            )
            for each in outcomes
        ]
        keys = [*self._keys(player, ruleset), self._annulled]
        self._db.run("count_result", keys, orjson.dumps(results), how)

    def _keys(self, player: str, ruleset: str) -> list[str]:
        return [self._db.key("index", "stats", player, ruleset, part) for part in _PARTS]


def _read(kept: bytes) -> Outcome:
    outcome: Outcome = plain.read(Outcome, orjson.loads(kept), "outcome")
    return outcome

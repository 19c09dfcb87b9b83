"""Players' statistics, and the results that outlive their match's stream."""

from collections.abc import Iterator

import orjson

from cardhockey.engine import plain
from cardhockey.matches.results import Outcome
from cardhockey.paging import position
from cardhockey.store.database import Database, Write

_PARTS = ("totals", "wins", "setbacks", "streaks")


class Results:
    def __init__(self, db: Database) -> None:
        self._db = db
        self._retired = db.key("retired")

    def count(self, outcome: Outcome) -> None:
        """Add a match to its players' statistics. Counting it again changes nothing."""
        summary = outcome.summary
        place = position(summary.ended_at or 0, summary.id)
        for player, tally in outcome.tallies.items():
            won = int(summary.result_for(player) == "win")
            amounts = orjson.dumps({name: str(amount) for name, amount in tally.items()})
            self._db.run("count_result", self._keys(player, summary.ruleset), place, won, amounts)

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
            yield plain.read(Outcome, orjson.loads(kept), "outcome")

    def clear(self) -> None:
        for name in self._db.scan("index", "stats"):
            # A player's keys go together, or a result counted meanwhile would be half remembered.
            player, ruleset, _ = name.split(":")
            self._db.call("UNLINK", *self._keys(player, ruleset))

    def _keys(self, player: str, ruleset: str) -> list[str]:
        return [self._db.key("index", "stats", player, ruleset, part) for part in _PARTS]

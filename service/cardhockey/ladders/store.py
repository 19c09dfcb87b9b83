"""What the repository needs to know of ladders, and the ratings that a worker keeps beside each."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

import orjson
from redis.lock import Lock

from cardhockey.contests.store import Contests
from cardhockey.ladders.rules import events as e
from cardhockey.ladders.rules import summaries
from cardhockey.ladders.rules.standings import Placing
from cardhockey.ladders.rules.state import Ladder, fold
from cardhockey.store import quotas
from cardhockey.store.database import Write
from cardhockey.store.due import Due, Task
from cardhockey.store.quotas import Charge
from cardhockey.store.streams import Append

MATCH_BYTES = 1_200  # with its row and its result, in either game
_MEMBER_BYTES = 2_000
_MEMBER_CHANGES = 2_000
_LOCK_SECONDS = 3


class Fit(NamedTuple):
    """Which ratings are stored."""

    head: str = ""  # of the stream that they were fitted to
    rest_until: int = 0  # while play goes on, they are not fitted again before this


class Ladders(Contests[Ladder, e.Event]):
    kind = "ladder"
    event_types = e.EVENT_TYPES
    cache_size = 1_000_000  # pairings
    commits_at_once = 500
    summary = summaries.Summary
    evolve = staticmethod(fold)
    summary_of = staticmethod(summaries.summary_of)
    listings_of = staticmethod(summaries.listings_of)
    notices = staticmethod(summaries.notices_of)

    def renewals(self, state: Ladder) -> list[Write]:
        """The ratings are served until they have been fitted again."""
        return [*super().renewals(state), ("HDEL", self._ratings_key(state.id), "head")]

    def due_work(self, after: Ladder, events: Sequence[e.Event], now: int) -> Due:
        if events and isinstance(events[0], e.RatingsSettled):
            return {}
        due = [keeping_played(after.id, after.organiser)] * bool(after.played or after.current)
        if not (events and isinstance(events[0], e.PairsPlayed)):
            due.append(directing(after.id, after.organiser))
        return dict.fromkeys(due, now)

    def charges(self, before: Ladder | None, after: Ladder, append: Append) -> Iterator[Charge]:
        """A new version pays for all that its play will store. Leaving is never refused."""
        actor, event = after.last.actor, after.last.events[-1]
        if not actor or isinstance(event, e.MemberWithdrew | e.MemberErased | e.LadderDeleted):
            return
        beside = size_of(after) - (size_of(before) if before else 0)
        storage = quotas.storage(self._config)
        yield Charge(storage, actor, append.size + beside, refusable=beside > 0)
        yield self.charge_for_change(after, _MEMBER_CHANGES)

    def weight(self, state: Ladder) -> int:
        return 1_000 + len(state.pairs)

    def numbering(self, id_: str) -> Lock:
        """Held while matches are given the next numbers, or two workers' would take the same."""
        key = self._db.key("lock", id_)
        return Lock(self._db.redis, key, _LOCK_SECONDS, sleep=0.01, raise_on_release_error=False)

    def fit(self, id_: str) -> Fit:
        head, rest_until = self._db.call("HMGET", self._ratings_key(id_), *Fit._fields)
        return Fit(head.decode(), int(rest_until)) if head else Fit()

    def placings(self, id_: str) -> dict[e.Bot, Placing]:
        found = self._db.call("HGET", self._ratings_key(id_), "placings") or b"{}"
        return {bot: Placing(*values) for bot, values in orjson.loads(found).items()}

    def save_placings(self, id_: str, placings: Mapping[e.Bot, Placing], fit: Fit) -> None:
        key, text = self._ratings_key(id_), orjson.dumps(placings, default=list)
        self._db.call("HSET", key, "head", fit.head, "rest_until", fit.rest_until, "placings", text)
        if not self.streams.head(id_):  # it was removed meanwhile
            self._db.call("DEL", key)

    def discard(self, ladder: Ladder) -> None:
        writes = ("DEL", self._ratings_key(ladder.id)), ("HDEL", self._purges, ladder.id)
        self.remove(ladder, [*writes, self._records.removal(ladder.id)])

    def _ratings_key(self, id_: str) -> str:
        return self._db.key("index", "ladders", "ratings", id_)


def directing(ladder_id: str, organiser: str) -> Task:
    return Task("ladder", ladder_id, "checks", organiser)  # since it takes in their verdicts


def keeping_played(ladder_id: str, organiser: str) -> Task:
    return Task("ladder-play", ladder_id, "background", organiser)


def size_of(ladder: Ladder) -> int:
    versions = sum(len(member.versions) for member in ladder.members.values())
    pairs = ladder.terms.pairs_to_settle + ladder.terms.practice_pairs * len(ladder.baselines)
    matches = 2 * pairs * versions  # the most that are played for them
    return _MEMBER_BYTES * (1 + len(ladder.members)) + MATCH_BYTES * matches

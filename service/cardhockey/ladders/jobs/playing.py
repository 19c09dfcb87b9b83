"""Playing a ladder's pairs a slice at a time, and keeping its ratings up to date.

A slice plays pairs for half a second, stores their matches under the next numbers, appends their
results, and fits and stores the ratings.

Nothing is planned ahead in the store. If a worker is killed before it has stored its pairs, they
are forgotten unseen. If it is killed after that, the next worker finds them and counts them.
"""

import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from functools import partial
from itertools import islice, pairwise
from typing import NamedTuple, cast

from cardhockey.bots.base import BotFault
from cardhockey.contests.rules.results import Outcome
from cardhockey.engine import Create, Match, Seat, Step
from cardhockey.engine.events import Finish
from cardhockey.ids import new_id
from cardhockey.ladders.rules.events import (
    Bot,
    Event,
    Faults,
    Pair,
    PairsPlayed,
    RatingsSettled,
    ending_of,
)
from cardhockey.ladders.rules.ratings import Rating, rate, told_apart
from cardhockey.ladders.rules.scheduling import next_pairs, practice
from cardhockey.ladders.rules.standings import Placing
from cardhockey.ladders.rules.state import Ladder
from cardhockey.ladders.store import Fit
from cardhockey.matches.jobs import past_matches
from cardhockey.matches.jobs.bot_turns import Seating, must_wait
from cardhockey.matches.jobs.whole_matches import WholeMatch, play_or_keep
from cardhockey.matches.rules.history import History
from cardhockey.matches.rules.sheets import rows_of
from cardhockey.matches.rules.summaries import outcome_of
from cardhockey.matches.use_cases.creation import draw_seed
from cardhockey.refusals import NotFound
from cardhockey.service import Service
from cardhockey.store.repository import Request
from cardhockey.store.streams import Conflict
from cardhockey.submissions.jobs import BUILD_RECHECK_MS
from cardhockey.tournaments.rules.terms import FAULT_LIMIT

_PROBLEM_LENGTH = 1_000


class Played(NamedTuple):
    """A pair's two matches, with the first bot at home and then away."""

    matches: list[tuple[list[Step], Seating]]  # a seating holds what the bots printed
    faults: dict[Bot, Faults]


class PairInMemory:
    """Its seed is drawn for it alone, and nothing of either match is seen until both are over."""

    def __init__(self, service: Service, ladder: Ladder, first: Bot, second: Bot) -> None:
        self.fixture = first, second
        self._service = service
        self._ladder_id, self._terms = ladder.id, ladder.terms
        self._seed = draw_seed()
        self._sides = [(first, second), (second, first)]  # of the matches that are not over
        self._played = Played([], {})
        self._faulted: set[Bot] = set()  # in this match
        self._match = self._begin()

    def play(self, until: float) -> Played | None:
        while (steps := self._match.play(until)) is not None:
            self._played.matches.append((steps, self._match.seating))
            del self._sides[0]
            if not self._sides:
                return self._played
            self._faulted.clear()
            self._match = self._begin()
        return None

    def release(self) -> None:
        self._match.release()

    def _begin(self) -> WholeMatch:
        terms, (home, away) = self._terms, self._sides[0]
        create = Create(
            ruleset=terms.ruleset,
            options=terms.options,
            seed=self._seed,
            seats=(home, away, home, away),
            fault_limit=FAULT_LIMIT,
            visibility=terms.match_visibility,
            ladder=self._ladder_id,
        )
        return WholeMatch(self._service, new_id(), create, terms, self._on_fault, {})

    def _on_fault(self, match: Match, seat: Seat, fault: BotFault) -> None:
        bot = self._sides[0][seat % 2]
        # A bot chooses its own words, and they need not be valid Unicode.
        detail = fault.detail.strip()[-_PROBLEM_LENGTH:].encode(errors="replace").decode()
        more = Faults(1, int(bot not in self._faulted), f"{fault.reason}: {detail}")
        self._played.faults[bot] = self._played.faults.get(bot, Faults()).plus(more)
        self._faulted.add(bot)


SLICE_SECONDS = 0.5  # then the ladder goes to the back of the queue
PLANNED_AT_ONCE = 16
_REST = 5  # times what a fit took, so that the largest ladder spends most of its time on play


def play(service: Service, ladder_id: str) -> int | None:
    """Returns when to go on. Once everything is settled that is never, until an entry comes."""
    if (ladder := service.ladders.find(ladder_id)) is None:
        return None
    if service.now() >= service.ladders.fit(ladder_id).rest_until:
        store_ratings(service, ladder)
    if not (planned := _plan(service, ladder)):
        if store_ratings(service, ladder):
            return service.now()
        _settle(service, ladder)
        return None
    if must_wait(service, ladder.playing):
        return service.now() + BUILD_RECHECK_MS
    if played := list(_play_some(service, ladder, planned)):
        _record(service, ladder, played)
    return service.now()


def store_ratings(service: Service, ladder: Ladder) -> bool:
    """Store the ratings, unless they are up to date. Returns whether it did."""
    if service.ladders.fit(ladder.id).head == ladder.last.head:
        return False
    began, ratings = time.process_time(), rate(ladder.pairs, ladder.terms.anchor)
    ranked = sorted(ratings.keys() & ladder.playing, key=lambda bot: (-ratings[bot].rating, bot))
    clear = {one: two for one, two in pairwise(ranked) if told_apart(ratings[one], ratings[two])}
    placings = {
        bot: Placing(*each[:3], clear.get(bot), each.own_margin) for bot, each in ratings.items()
    }
    rest_until = service.now() + round(1000 * _REST * (time.process_time() - began))
    service.ladders.save_placings(ladder.id, placings, Fit(ladder.last.head, rest_until))
    return True


def _settle(service: Service, ladder: Ladder) -> None:
    """Tell the followers, since no result comes after the last fit."""
    if not ladder.is_settled:
        with suppress(Conflict):  # whoever got in first has made this due again
            service.ladders.commit(ladder.id, ladder, Request([RatingsSettled()]))


def _plan(service: Service, ladder: Ladder) -> list[tuple[Bot, Bot]]:
    terms, placings = ladder.terms, service.ladders.placings(ladder.id)
    ratings = {bot: Rating(*placings[bot][:3]) for bot in ladder.playing if bot in placings}
    versions = [each.bot for each in ladder.current.values()]
    return next_pairs(
        versions, terms.references, ladder.pairs, ratings, PLANNED_AT_ONCE, terms.pairs_to_settle
    ) or list(islice(practice(ladder), PLANNED_AT_ONCE))


def _play_some(
    service: Service, ladder: Ladder, planned: Sequence[tuple[Bot, Bot]]
) -> Iterator[Played]:
    ends, playing = time.monotonic() + SLICE_SECONDS, set(ladder.playing)
    for two in planned:
        begin = partial(PairInMemory, service, ladder, *two)
        if (played := play_or_keep(service, ladder.id, playing.issuperset, begin)) is None:
            return
        yield played
        if time.monotonic() > ends:
            return


class _Stored(NamedTuple):
    number: int  # of its first match
    pair: Pair
    faults: Mapping[Bot, Faults]
    rows: list[str]


def _record(service: Service, ladder: Ladder, played: Sequence[Played]) -> None:
    stored = list(_store(service, ladder, played))

    def count(latest: Ladder) -> Request[Event]:
        new = [each for each in stored if each.number > latest.numbered]
        if not new or new[0].number != latest.numbered + 1:  # another has, or there was a restore
            return Request(())
        faults: dict[Bot, Faults] = {}
        for bot, more in (item for each in new for item in each.faults.items()):
            unsaid = more._replace(problem=None) if latest.record_of(bot).faults.problem else more
            faults[bot] = faults.get(bot, Faults()).plus(unsaid)
        event = PairsPlayed(tuple(each.pair for each in new), faults, number=new[0].number)
        rows = [row for each in new for row in each.rows]
        return Request([event], writes=service.ladders.counting(ladder.id, rows))

    try:
        service.ladders.change(ladder.id, count)
    except NotFound:  # it was deleted meanwhile
        past_matches.discard(
            service, [ladder.match_id(s.number + n) for s in stored for n in (0, 1)]
        )


def _store(service: Service, ladder: Ladder, played: Sequence[Played]) -> Iterator[_Stored]:
    """A pair that was stored earlier under the same numbers is the one that counts."""
    histories, matches = [], (match for each in played for match in each.matches)
    for number, (steps, seating) in enumerate(matches, ladder.numbered + 1):
        histories.append(History.played(ladder.match_id(number), steps, service.now))
        seating.save_logs(histories[-1])
    added = service.matches.add_each([service.matches.addition(h, h.commits) for h in histories])
    for at, (_, faults) in zip(range(0, len(histories), 2), played, strict=True):
        number, two = ladder.numbered + at + 1, histories[at : at + 2]
        if not added[at]:
            two, faults = [service.matches.get(each.id) for each in two], {}
        rows = [rows_of(outcome_of(each), n)[0] for n, each in enumerate(two, number)]
        yield _Stored(number, _pair_of(two[0].match, two[1].match), faults, rows)


def _pair_of(*two: Match) -> Pair:
    at_home, away = (Outcome(it.winner, cast("Finish", it.reason), it.score) for it in two)
    score = at_home.half_points("home") + away.half_points("away")
    return Pair(*two[0].setup.seats[:2], score, (ending_of(at_home), ending_of(away)))

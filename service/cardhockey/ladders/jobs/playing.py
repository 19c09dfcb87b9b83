"""Playing a ladder's pairs a slice at a time, and keeping its ratings up to date.

Nothing is planned ahead in the store. The pairs of a worker that is killed are forgotten unseen,
and others are played on new deals.

A slice plays pairs for half a second, appends their scores, and fits and stores the ratings.
"""

import time
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import pairwise
from typing import NamedTuple

from cardhockey.accounts.rules.players import SERVICE
from cardhockey.bots.base import BotFault
from cardhockey.engine import Create, Match, Seat, Step
from cardhockey.ids import new_id, submission_of
from cardhockey.ladders.rules.events import Bot, Faults, Pair, PairsPlayed
from cardhockey.ladders.rules.standings import Placing
from cardhockey.ladders.rules.state import Ladder
from cardhockey.ladders.rules.terms import LOSSES_KEPT, Terms
from cardhockey.ladders.store import Fit
from cardhockey.ladders.use_cases.changes import LADDER
from cardhockey.matches.jobs import past_matches
from cardhockey.matches.jobs.bot_turns import Seating, must_wait
from cardhockey.matches.jobs.whole_matches import WholeMatch, play_or_keep
from cardhockey.matches.rules.history import History
from cardhockey.matches.use_cases.creation import draw_seed
from cardhockey.refusals import NotFound
from cardhockey.service import Service
from cardhockey.submissions.jobs import BUILD_RECHECK_MS
from cardhockey.tournaments.rules.terms import FAULT_LIMIT

_PROBLEM_LENGTH = 1_000


class Loss(NamedTuple):
    loser: Bot
    steps: list[Step]
    seating: Seating  # which holds what the bots printed


class PlayedPair(NamedTuple):
    pair: Pair
    faults: dict[Bot, Faults]
    losses: list[Loss]


class PairInMemory:
    """Its seed is drawn for it alone, and nothing of either match is seen until both are over."""

    def __init__(self, service: Service, terms: Terms, first: Bot, second: Bot) -> None:
        self.fixture = first, second
        self._service = service
        self._terms = terms
        self._seed = draw_seed()
        self._sides = [(first, second), (second, first)]  # of the matches that are not over
        self._score = 0
        self._faults: dict[Bot, Faults] = {}
        self._faulted: set[Bot] = set()  # in this match
        self._losses: list[Loss] = []
        self._match = self._begin()

    def play(self, until: float) -> PlayedPair | None:
        while (steps := self._match.play(until)) is not None:
            home, away = self._sides.pop(0)
            loser = {"home": away, "away": home}.get(steps[-1].match.winner or "")
            if loser:
                self._losses.append(Loss(loser, steps, self._match.seating))
            self._score += 1 if loser is None else 2 * (loser == self.fixture[1])
            if not self._sides:
                return PlayedPair(Pair(*self.fixture, self._score), self._faults, self._losses)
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
        )
        return WholeMatch(self._service, new_id(), create, terms, self._on_fault, {})

    def _on_fault(self, match: Match, seat: Seat, fault: BotFault) -> None:
        bot = self._sides[0][seat % 2]
        # A bot chooses its own words, and they need not be valid Unicode.
        detail = fault.detail.strip()[-_PROBLEM_LENGTH:].encode(errors="replace").decode()
        more = Faults(1, int(bot not in self._faulted), f"{fault.reason}: {detail}")
        self._faults[bot] = self._faults.get(bot, Faults()).plus(more)
        self._faulted.add(bot)


SLICE_SECONDS = 0.5  # then the ladder goes to the back of the queue
_PLANNED_AT_ONCE = 16
_REST = 5  # times what a fit took, so that the largest ladder spends most of its time on play


def play(service: Service, ladder_id: str) -> int | None:
    """Returns when to go on. Once everything is settled that is never, until an entry comes."""
    if (ladder := service.ladders.find(ladder_id)) is None:
        return None
    if service.now() >= service.ladders.fit(ladder_id).rest_until:
        _rate(service, ladder)
    if not (planned := _plan(service, ladder)):
        return service.now() if _rate(service, ladder) else None
    if must_wait(service, ladder.playing):
        return service.now() + BUILD_RECHECK_MS
    if played := list(_play_some(service, ladder, planned)):
        _record(service, ladder, played)
    return service.now()


def _rate(service: Service, ladder: Ladder) -> bool:
    """Store the ratings, unless they are up to date. Returns whether it did."""
    from cardhockey.ladders.rules.ratings import rate, told_apart  # the API never needs NumPy

    if service.ladders.fit(ladder.id).head == ladder.last.head:
        return False
    began, ratings = time.process_time(), rate(ladder.pairs, ladder.terms.anchor)
    ranked = sorted(ratings.keys() & ladder.playing, key=lambda bot: (-ratings[bot].rating, bot))
    clear = {one: two for one, two in pairwise(ranked) if told_apart(ratings[one], ratings[two])}
    placings = {bot: Placing(*each[:3], clear.get(bot)) for bot, each in ratings.items()}
    rest_until = service.now() + round(1000 * _REST * (time.process_time() - began))
    service.ladders.save_placings(ladder.id, placings, Fit(ladder.last.head, rest_until))
    return True


def _plan(service: Service, ladder: Ladder) -> list[tuple[Bot, Bot]]:
    from cardhockey.ladders.rules.ratings import Rating
    from cardhockey.ladders.rules.scheduling import next_pairs

    terms, placings = ladder.terms, service.ladders.placings(ladder.id)
    ratings = {bot: Rating(*placings[bot][:3]) for bot in ladder.playing if bot in placings}
    versions = [each.bot for each in ladder.current.values()]
    return next_pairs(
        versions, terms.house_bots, ladder.pairs, ratings, _PLANNED_AT_ONCE, terms.pairs_to_settle
    )


def _play_some(
    service: Service, ladder: Ladder, planned: Sequence[tuple[Bot, Bot]]
) -> Iterator[PlayedPair]:
    ends, playing = time.monotonic() + SLICE_SECONDS, set(ladder.playing)
    for two in planned:
        begin = partial(PairInMemory, service, ladder.terms, *two)
        if (played := play_or_keep(service, ladder.id, playing.issuperset, begin)) is None:
            return
        yield played
        if time.monotonic() > ends:
            return


def _record(service: Service, ladder: Ladder, played: Sequence[PlayedPair]) -> None:
    faults: dict[Bot, Faults] = {}
    for bot, more in (item for each in played for item in each.faults.items()):
        known = ladder.record_of(bot).faults.problem
        faults[bot] = faults.get(bot, Faults()).plus(more._replace(problem=None) if known else more)
    kept, stored = _keep_losses(service, ladder, played)
    event = PairsPlayed(tuple(each.pair for each in played), faults, kept)
    try:
        LADDER.change(service, SERVICE, ladder.id, lambda _: (event,))
    except NotFound:  # it was deleted meanwhile
        past_matches.discard(service, stored)


def _keep_losses(
    service: Service, ladder: Ladder, played: Sequence[PlayedPair]
) -> tuple[dict[Bot, int], list[str]]:
    """Store each version's first losses. Returns how many it has now, and the matches' ids."""
    added: Counter[Bot] = Counter()
    histories = []
    for loser, steps, seating in (loss for each in played for loss in each.losses):
        place = ladder.record_of(loser).losses_kept + added[loser]
        if (submission := submission_of(loser)) and place < LOSSES_KEPT:
            history = History.played(ladder.loss_id(loser, place), steps, service.now)
            histories.append(history)
            seating.save_logs(history, only=submission)
            added[loser] += 1
    if histories:
        service.matches.add_each([service.matches.addition(h, h.commits) for h in histories])
    kept = {bot: ladder.record_of(bot).losses_kept + more for bot, more in added.items()}
    return kept, [each.id for each in histories]

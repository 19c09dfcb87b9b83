"""One deal, played from both sides in a worker's memory."""

from typing import NamedTuple

from cardhockey.app.creation import draw_seed
from cardhockey.app.service import Service
from cardhockey.app.submissions.seating import Seating
from cardhockey.app.whole_matches import WholeMatch
from cardhockey.bots.base import BotFault
from cardhockey.engine import Create, Match, Seat, Step
from cardhockey.ids import new_id
from cardhockey.ladders.events import Bot, Faults, Pair
from cardhockey.ladders.terms import Terms
from cardhockey.tournaments.terms import FAULT_LIMIT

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

"""A seat's earlier turns, from which an instance of a bot can be brought up to date."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import NamedTuple

from cardhockey.engine import Entry, Seat, View
from cardhockey.engine.commands import Substitution
from cardhockey.engine.events import MatchBranched, MatchCreated, MoveMade, SeatFilled

# Each timeout or lost process holds a worker up. After this many in a row, a seat is not asked.
MAX_STRIKES = 3


class Question(NamedTuple):
    """All that a bot is given for one move."""

    view: View
    seed: int


class Turn(NamedTuple):
    version: int  # of the view
    fault: Substitution | None = None
    question: Question | None = None  # if it was kept


class Past:
    """A seat's turns as this process saw them. A subclass finds those that others played."""

    def __init__(self) -> None:
        self._turns: list[Turn] = []

    def add(self, question: Question, fault: Substitution | None) -> None:
        self._turns.append(Turn(question.view.version, fault, question))

    def turns(self) -> Sequence[Turn]:
        """The turns that the bot has had in this seat, oldest first."""
        return self._turns

    def recall(self, turns: Sequence[Turn]) -> Iterator[Question]:
        """What it was asked in each of these. Stopping early abandons the catch-up."""
        return (turn.question for turn in turns if turn.question)


def turns_in(entries: Iterable[Entry], seat: Seat) -> list[Turn]:
    """A seat's turns among these events. In a fork, another occupant's do not count."""
    turns: list[Turn] = []
    occupant = None
    for version, _, event in entries:
        if isinstance(event, MoveMade):
            if event.seat == seat:
                fault = None if event.substitute == "stand_in" else event.substitute
                turns.append(Turn(version - 1, fault))
        elif isinstance(event, SeatFilled) and event.seat == seat:
            occupant, turns = event.occupant, []
        elif isinstance(event, MatchCreated | MatchBranched) and event.seats[seat] != occupant:
            occupant, turns = event.seats[seat], []
    return turns


def ends_instance(fault: Substitution | None) -> bool:
    """An instance that stopped half way through a move cannot be trusted with another."""
    return fault in ("crash", "timeout")


def of_current_instance(turns: Sequence[Turn]) -> Sequence[Turn]:
    ends = [n for n, turn in enumerate(turns, 1) if turn.fault and ends_instance(turn.fault)]
    return turns[ends[-1] :] if ends else turns


def strikeout(turns: Sequence[Turn], lost_at: Collection[int]) -> Substitution | None:
    """The fault with which the seat struck out, if it has.

    To the events a lost process is just a crash, so `lost_at` gives the versions of those.
    """
    strikes = 0
    for version, fault, _ in turns:
        strikes = strikes + 1 if fault == "timeout" or (fault and version in lost_at) else 0
        if strikes == MAX_STRIKES:
            return fault
    return None

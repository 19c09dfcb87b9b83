"""What each card of a match cost its team, judged on what its seat could see."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from cardhockey.engine import Card, Event, Match, Seat, evolve, view
from cardhockey.engine.events import CardPlayed
from cardhockey.engine.seats import SEATS

__all__ = ["Analysis", "PlayAnalysis", "SeatAnalysis", "analyse"]

_DECIMALS = 3


class PlayAnalysis(NamedTuple):
    """One card. `loss` is in expected goals, and is a mistake only if it exceeds `noise`."""

    version: int  # of the card_played event
    seat: Seat
    card: Card
    best: Card  # `card` itself, unless another did better
    loss: float
    noise: float
    mistake: bool


class SeatAnalysis(NamedTuple):
    """The totals of one seat's cards, those played for it by a substitute included."""

    seat: Seat
    plays: int
    loss: float
    mistakes: int


class Analysis(NamedTuple):
    """The expected goals that each card, and each seat, lost against the best card."""

    plays: tuple[PlayAnalysis, ...]
    seats: tuple[SeatAnalysis, ...]


def analyse(events: Sequence[Event]) -> Analysis:
    """Judge every card among a match's events. The same events always give the same analysis."""
    plays = []
    match: Match | None = None
    for event in events:
        if match and isinstance(event, CardPlayed):
            plays.append(_judge(match, event))
        match = evolve(match, event)
    return Analysis(tuple(plays), tuple(_total(seat, plays) for seat in SEATS))


def _judge(match: Match, play: CardPlayed) -> PlayAnalysis:
    # Imported late: a process that only serves analyses should not pay for numba.
    from cardhockey.bots.expert.judgement import judge

    # Not seeded from the match: the same position then gets the same verdict in every match.
    verdict = judge(view(match, (play.seat,)), play.card, Random(match.cards_played))
    loss, noise = round(verdict.loss, _DECIMALS), round(verdict.noise, _DECIMALS)
    best = verdict.best if loss else play.card
    return PlayAnalysis(match.version + 1, play.seat, play.card, best, loss, noise, loss > noise)


def _total(seat: Seat, plays: Sequence[PlayAnalysis]) -> SeatAnalysis:
    own = [play for play in plays if play.seat == seat]
    loss = round(sum((play.loss for play in own), 0.0), _DECIMALS)
    return SeatAnalysis(seat, len(own), loss, sum(play.mistake for play in own))

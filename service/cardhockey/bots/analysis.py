"""What each card of a match cost its team, and how much of the result was luck.

What computes is imported late: a process that only serves analyses should not pay for numba.

For each card, one search picks the best choice. If that is another rank, it is measured against the
card played, on 768 new guesses at the hidden cards from 16 independent Markov chains. The search's
own figure is not used, because the largest of many noisy estimates tends to be a lucky one. `noise`
is 3.73 standard errors across the chains.
"""

from collections.abc import Sequence
from typing import NamedTuple

from cardhockey.bots.luck.parts import Chance, Margin, MarginError, PeriodMargin, SeatMargin, sum_up
from cardhockey.bots.turns import CardTurn, turns_of
from cardhockey.engine import Card, Event, Seat, fold
from cardhockey.engine.seats import SEATS

__all__ = [
    "Analysis",
    "Chance",
    "Margin",
    "MarginError",
    "PeriodMargin",
    "PlayAnalysis",
    "SeatAnalysis",
    "SeatMargin",
    "analyse",
    "margin_of",
]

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
    """The goals that each card lost against the best one, and how much of the result was luck."""

    plays: tuple[PlayAnalysis, ...]
    seats: tuple[SeatAnalysis, ...]
    # These tell of every hand, so a match that is still going has none of them.
    margin: Margin | None = None
    chances: tuple[Chance, ...] = ()
    summary: str = ""


def analyse(events: Sequence[Event]) -> Analysis:
    """Judge every card among a match's events. The same events always give the same analysis."""
    plays = tuple(map(_judge, turns_of(events)))
    seats = tuple(_total(seat, plays) for seat in SEATS)
    if not events or not (match := fold(events)).over:
        return Analysis(plays, seats)
    from cardhockey.bots.luck.chances import chances_in

    margin = margin_of(events)
    return Analysis(plays, seats, margin, tuple(chances_in(events)), sum_up(match, margin))


def margin_of(events: Sequence[Event]) -> Margin:
    """The `margin` alone, which takes a third of the time. The match must be over."""
    if not fold(events).over:
        raise ValueError("the margin tells of every hand, so it waits for the end of the match")
    from cardhockey.bots.luck.margin import split_margin

    return split_margin(events)


def _judge(turn: CardTurn) -> PlayAnalysis:
    from cardhockey.bots.expert.search import judge

    play = turn.play
    verdict = judge(turn.view, play.card, turn.rng())
    loss, noise = round(verdict.loss, _DECIMALS), round(verdict.noise, _DECIMALS)
    best = verdict.best if loss else play.card
    return PlayAnalysis(turn.version, play.seat, play.card, best, loss, noise, loss > noise)


def _total(seat: Seat, plays: Sequence[PlayAnalysis]) -> SeatAnalysis:
    own = [play for play in plays if play.seat == seat]
    loss = round(sum((play.loss for play in own), 0.0), _DECIMALS)
    return SeatAnalysis(seat, len(own), loss, sum(play.mistake for play in own))

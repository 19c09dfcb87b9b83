"""What an analysis says about luck and skill, in figures and in one sentence."""

from decimal import ROUND_HALF_UP, Decimal
from typing import NamedTuple

from cardhockey.engine import Match, Seat, Team


class MarginError(NamedTuple):
    """How far sampling may have moved each part, in goals, 19 times in 20."""

    deal: float
    decisions: float
    remainder: float


class SeatMargin(NamedTuple):
    """The goals that a seat's choices gained for its own team, against a card counter's."""

    seat: Seat
    decisions: float
    error: float


class PeriodMargin(NamedTuple):
    """The parts of home's goals less away's in one period."""

    period: int
    seating: float
    deal: float
    decisions: float
    remainder: float
    error: MarginError


class Margin(NamedTuple):
    """Home's goals less away's, in four parts that add up to it."""

    seating: float
    deal: float
    decisions: float
    remainder: float
    error: MarginError
    seats: tuple[SeatMargin, ...]
    periods: tuple[PeriodMargin, ...]


class Chance(NamedTuple):
    """How likely each result was after a card, to someone who saw all four hands."""

    version: int  # of the card_played event
    home: float
    away: float
    draw: float


_PLAYED_OUT = ("full_time", "sudden_death", "overtime_limit")


def sum_up(match: Match, margin: Margin, reader: Team | None = None) -> str:
    """From the reader's side. For someone who has none, it is from home's."""
    if not match.cards_played:
        return "No card was played."
    sign = -1 if reader == "away" else 1
    lead = sign * (match.score.home - match.score.away)
    seating, deal, decisions, remainder = (_in_tenths(sign * goals) for goals in margin[:4])
    error = _in_tenths(margin.error.decisions)
    doubt = f" (give or take {error})" if error else ""

    if match.reason not in _PLAYED_OUT:  # the other parts count cards that were never played
        standing = f"{abs(lead)} {'ahead' if lead > 0 else 'behind'}" if lead else "level"
        side, effect = "Your side" if reader else "Home", _effect(decisions, lead)
        return f"{side} was {standing} when the match ended early: its play {effect}{doubt}."

    result = f"{'won' if lead > 0 else 'lost'} by {abs(lead)}" if lead else "drew"
    whose = "your side's" if reader else "its"
    clauses = [f"the seating {_effect(seating, lead)}"] if seating else []
    clauses.append(f"the deal {_effect(deal, lead)}")
    clauses.append(f"{whose} play {_effect(decisions, lead)}{doubt}")
    if remainder:
        clauses.append(f"the lie of the unseen cards {_effect(remainder, lead)}")
    opening = result.capitalize() if reader else f"Home {result}"
    return f"{opening}: {', '.join(clauses[:-1])}, and {clauses[-1]}."


def _effect(goals: Decimal, lead: int) -> str:
    if goals > 0:
        return f"won back {goals}" if lead < 0 else f"gained {goals}"
    return f"cost {-goals}" if goals else "came out even"


def _in_tenths(goals: float) -> Decimal:
    """Halves are rounded as a browser rounds them, in the table beside the sentence."""
    return Decimal(goals).quantize(Decimal("0.1"), ROUND_HALF_UP)

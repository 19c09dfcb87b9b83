"""What the rules fix about a match's periods before they are played."""

from collections.abc import Sequence

from cardhockey.bots.expert.games import Variant, variant_of
from cardhockey.engine import Card, Cards, Match, Seat, team_of, view
from cardhockey.engine.events import PeriodStarted
from cardhockey.engine.seats import seat_after


def variant_for(match: Match) -> Variant:
    return variant_of(view(match))[0]


def leader_of(match: Match, period: int) -> Seat:
    opening = match.rules.start_period(match, period)
    return next(event.leader for event in opening if isinstance(event, PeriodStarted))


def sign_of(seat: Seat) -> int:
    """What turns the goals of a seat's team into home's."""
    return 1 if team_of(seat) == "home" else -1


def round_the_table(hands: Sequence[Cards | None], first: Seat) -> list[Card]:
    """The hands' cards in an order in which they could be played, starting with this seat."""
    turned = [hands[seat_after(first, step)] or () for step in range(4)]
    return [hand[n] for n in range(len(turned[0])) for hand in turned if n < len(hand)]

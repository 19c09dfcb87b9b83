"""Splitting a match's margin into seating, deal, decisions and remainder."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from cardhockey.bots.luck.deals import deal_worth, seating_worth
from cardhockey.bots.luck.decisions import gains_in
from cardhockey.bots.luck.estimates import Estimate, total
from cardhockey.bots.luck.parts import Margin, MarginError, PeriodMargin, SeatMargin
from cardhockey.bots.luck.periods import leader_of, sign_of, variant_for
from cardhockey.engine import Event, Match, Seat, fold
from cardhockey.engine.seats import SEATS


def split_margin(events: Sequence[Event]) -> Margin:
    """The parts of a match that is over. Every total is the sum of the rounded figures below it."""
    match = fold(events)
    # However the match ended, the same decks count, or the deal would depend on the play.
    regular = range(1, variant_for(match).periods + 1 if match.period else 1)
    periods = range(1, max(len(regular), match.period) + 1)
    seating = {period: _round(seating_worth(match, period)) for period in regular}
    deals = {period: _rounded(deal_worth(match, period)) for period in regular}

    goals: Counter[int] = Counter()
    gains: defaultdict[tuple[int, Seat], list[Estimate]] = defaultdict(list)
    for turn, gain in gains_in(events):
        period, seat = turn.before.period, turn.play.seat
        goals[period] += sign_of(seat) * (turn.play.call == "goal")
        gains[period, seat].append(gain)
    gained = {
        (period, seat): _rounded(total(gains[period, seat]).times(_weight(match, period, regular)))
        for period in periods
        for seat in SEATS
    }

    def parts(among: Sequence[int]) -> tuple[float, float, float, float, MarginError]:
        return _parts(
            sum(goals[period] for period in among),
            sum(seating.get(period, 0.0) for period in among),
            total(deals.get(period, Estimate()) for period in among),
            total(gained[period, seat].times(sign_of(seat)) for period in among for seat in SEATS),
        )

    by_seat = [total(gained[period, seat] for period in periods) for seat in SEATS]
    return Margin(
        *parts(periods),
        tuple(SeatMargin(n, _round(own.goals), _round(own.error)) for n, own in enumerate(by_seat)),
        tuple(PeriodMargin(period, *parts([period])) for period in periods),
    )


def _weight(match: Match, period: int, regular: range) -> float:
    """Makes the periods that home leads count as much, together, as those that away leads.

    The team that follows has more chances to throw away. Unweighted, two equally weak teams
    would differ by up to the whole worth of the seating.
    """
    if period not in regular:
        return 1.0
    signs = [sign_of(leader_of(match, each)) for each in regular]
    return len(regular) / 2 / signs.count(signs[period - 1])


def _parts(
    goals: int, seating: float, deal: Estimate, decisions: Estimate
) -> tuple[float, float, float, float, MarginError]:
    explained = total([Estimate(seating), deal, decisions])
    error = MarginError(_round(deal.error), _round(decisions.error), _round(explained.error))
    remainder = _round(goals - explained.goals)
    return _round(seating), _round(deal.goals), _round(decisions.goals), remainder, error


def _rounded(estimate: Estimate) -> Estimate:
    return estimate._replace(goals=_round(estimate.goals))


def _round(goals: float) -> float:
    return round(goals * 100) / 100  # by way of a whole number, so never -0.0

"""What sampling takes from a match: how its periods are set, and how each seat plays."""

from collections.abc import Sequence
from itertools import combinations

import numpy as np

from cardhockey.bots.expert.games import Floats, Ints, Variant, variant_of
from cardhockey.bots.expert.inference import ODDS
from cardhockey.bots.expert.playouts import MIX, scramble
from cardhockey.bots.expert.position import Position
from cardhockey.bots.expert.styles import LIMIT, STYLES
from cardhockey.engine import Card, Cards, Match, Seat, team_of, view
from cardhockey.engine.events import PeriodStarted
from cardhockey.engine.seats import SEATS, seat_after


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


# A seat follows one style, as a house bot does, or a blend of two.
_BLENDS = [
    [one] * share + [other] * (MIX - share)
    for one, other in combinations(range(STYLES), 2)
    for share in (2, 4, 8, 12, 14)
]
MIXES = np.array([[style] * MIX for style in range(STYLES)] + _BLENDS, np.int64)
_SHARES = np.array([np.bincount(mix, minlength=STYLES) / MIX for mix in MIXES])

# Assumptions, not measurements: half of all seats are blends, and half of all partners are alike.
_PURE = (0.1, 0.1, 0.2, 0.1)  # by style
_SEAT_PRIOR = np.array([*_PURE] + [0.5 / len(_BLENDS)] * len(_BLENDS))
_TEAM_PRIOR = (np.diag(_SEAT_PRIOR) + np.outer(_SEAT_PRIOR, _SEAT_PRIOR)) / 2
_CHANGE = 0.001  # the chance, at each card, that a team changes its ways, as when a bot stands in


class Scout:
    """Holds, for each team, how likely each pair of mixes is to be the way its two seats play."""

    def __init__(self) -> None:
        self._beliefs: list[Floats] = [_TEAM_PRIOR, _TEAM_PRIOR]

    def watch(self, seat: Seat, position: Position, card: Card) -> None:
        odds = ODDS[np.array([position.instinct(style) for style in range(STYLES)]) + LIMIT]
        fits = (_SHARES * odds[:, position.choice_of(card)] / odds.sum(axis=1)).sum(axis=1)
        partner, team = divmod(seat, 2)
        belief = self._beliefs[team] * (fits[None, :] if partner else fits[:, None])
        self._beliefs[team] = (1 - _CHANGE) * belief / belief.sum() + _CHANGE * _TEAM_PRIOR

    def styles(self) -> Floats:
        """`[seat, style]` -> the share of the seat's cards that are likely to follow that style."""
        mixes = [self._beliefs[seat % 2].sum(axis=1 - seat // 2) for seat in SEATS]
        shares: Floats = (np.array(mixes)[:, :, None] * _SHARES).sum(axis=1)
        return shares

    def guess(self, count: int) -> Ints:
        """`[guess, seat]` -> a mix. The same lots are drawn each time, so guesses change slowly."""
        lots = scramble(np.arange(2 * count).reshape(2, count)) / (1 << 62)  # type: ignore[arg-type]
        mixes = np.empty((count, 4, MIX), np.int64)
        for team, (belief, own) in enumerate(zip(self._beliefs, np.asarray(lots), strict=True)):
            pairs = belief.cumsum()[:-1].searchsorted(own)
            mixes[:, team], mixes[:, team + 2] = MIXES[np.stack(divmod(pairs, len(MIXES)))]
        return mixes

"""What lies on a pub table, and how each event changes it."""

from typing import NamedTuple

from cardhockey.engine.cards import JACK, Card, Cards, rank_of
from cardhockey.engine.events import CardPlayed, CardsDealt, Event, PeriodStarted
from cardhockey.engine.rulesets.pub.events import (
    DrinksOrdered,
    IceCleaned,
    IceLeftDirty,
    IceTouched,
    PuckMoved,
)
from cardhockey.engine.seats import Seat, Team, at_seat, partner_of, seat_after

UNTOUCHED = (False, False, False, False)


class PubBoard(NamedTuple):
    puck: Team | None = None
    ice: Cards = ()  # the face-up pile, top card last
    run: int = 0
    dealer: Seat = 3
    skippy: Seat = 1
    hand_sizes: tuple[int, ...] = ()  # of this period's hands so far
    drinks: tuple[int, ...] = (0, 0, 0, 0)
    shotguns: tuple[int, ...] = (0, 0, 0, 0)
    touched_ice: tuple[bool, ...] = UNTOUCHED  # since the last deal

    @property
    def match_rank(self) -> str | None:
        """The rank that would carry the run on."""
        if not self.ice or rank_of(self.ice[-1]) == JACK:
            return None
        return rank_of(self.ice[-1])

    @property
    def litter(self) -> Cards:
        """The cards that Skippy has to sweep."""
        return self.ice[:-1]

    def run_after(self, card: Card) -> int:
        return self.run + 1 if rank_of(card) == self.match_rank else 1


def evolve_board(board: PubBoard, event: Event) -> PubBoard:
    match event:
        case CardPlayed(card=card):
            return board._replace(ice=(*board.ice, card), run=board.run_after(card))
        case PuckMoved(puck=puck):
            return board._replace(puck=puck)
        case DrinksOrdered(seats=seats, drinks=drinks, shotguns=shotguns):
            return board._replace(
                drinks=_pour(board.drinks, seats, drinks),
                shotguns=_pour(board.shotguns, seats, shotguns),
            )
        case IceCleaned(cards=swept) | IceLeftDirty(cards=swept):
            return board._replace(ice=tuple(card for card in board.ice if card not in swept))
        case IceTouched(seat=seat):
            return board._replace(touched_ice=at_seat(board.touched_ice, seat, True))
        case CardsDealt(size=size):
            return board._replace(hand_sizes=(*board.hand_sizes, size), touched_ice=UNTOUCHED)
        case PeriodStarted(leader=leader):
            dealer = seat_after(leader, -1)
            return PubBoard(
                dealer=dealer,
                skippy=partner_of(dealer),
                drinks=board.drinks,
                shotguns=board.shotguns,
            )
    return board


def _pour(tally: tuple[int, ...], seats: tuple[Seat, ...], amount: int) -> tuple[int, ...]:
    return tuple(had + amount * (seat in seats) for seat, had in enumerate(tally))

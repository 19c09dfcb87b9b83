"""What a viewer may see. Every view, event and bot's input passes through here.

A match has two kinds of secret: the hands, and the seed and decks from which they follow.
"""

from collections.abc import Collection, Mapping
from dataclasses import replace
from typing import Any, NamedTuple

from cardhockey.engine.cards import Card, Cards
from cardhockey.engine.commands import Abandonment, Move
from cardhockey.engine.decisions import legal_moves
from cardhockey.engine.events import (
    Call,
    CardsDealt,
    Event,
    Finish,
    Hands,
    MatchCreated,
    Winner,
)
from cardhockey.engine.seats import Score, Seat
from cardhockey.engine.state import Match, Status
from cardhockey.engine.tuples import build


class LastPlay(NamedTuple):
    seat: Seat
    card: Card
    call: Call | None


class View(NamedTuple):
    """A match as it looks from some seats."""

    ruleset: str
    options: Mapping[str, bool]
    status: Status
    version: int
    period: int
    leader: Seat | None
    turn: Seat | None
    score: Score
    winner: Winner | None
    reason: Finish | Abandonment | None
    hands: Hands  # None for a seat that the viewer does not hold
    cards: tuple[int, ...]  # how many each seat holds
    played: Cards  # this period's, from `leader` round the table
    last_play: LastPlay | None
    board: Any  # a ClassicBoard or a PubBoard
    legal_moves: tuple[Move, ...]
    seed: str | None

    @property
    def seat(self) -> Seat:
        """The viewer's seat. Of several, the first that can move."""
        if self.legal_moves:
            return self.legal_moves[0].seat
        for seat, hand in enumerate(self.hands):
            if hand is not None:
                return seat
        raise ValueError("a spectator has no seat")

    @property
    def hand(self) -> Cards:
        """The cards of `seat`."""
        return self.hands[self.seat] or ()


def view(match: Match, seats: Collection[Seat] = ()) -> View:
    """The match as the holder of these seats sees it. With no seats, as a spectator does."""
    moves: tuple[Move, ...] = ()
    for seat in seats:
        moves += legal_moves(match, seat)
    setup, last, hands = match.setup, match.last_play, match.hands
    fields = (
        setup.ruleset,
        setup.options,
        match.status,
        match.version,
        match.period,
        match.leader,
        match.turn,
        match.score,
        match.winner,
        match.reason,
        _own(hands, seats),
        (len(hands[0]), len(hands[1]), len(hands[2]), len(hands[3])),
        match.played,
        last and build(LastPlay, (last.seat, last.card, last.call)),
        match.board,
        moves,
        setup.seed if match.over else None,
    )
    return build(View, fields)


def redact(event: Event, seats: Collection[Seat] = ()) -> Event:
    """The event as the holder of these seats sees it, during the match and after it."""
    if isinstance(event, CardsDealt):
        return replace(event, hands=_own(event.hands, seats))
    if isinstance(event, MatchCreated):
        return replace(event, seed=None, decks=None)
    return event


def _own(hands: tuple[Cards | None, ...], seats: Collection[Seat]) -> Hands:
    return (
        hands[0] if 0 in seats else None,
        hands[1] if 1 in seats else None,
        hands[2] if 2 in seats else None,
        hands[3] if 3 in seats else None,
    )

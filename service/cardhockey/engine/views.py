"""What a viewer may see. Every view, event and bot's input passes through here.

A match has two kinds of secret: the hands, and the seed and decks from which they follow.
Nothing is shown for not being a secret, though. It is shown because it is listed: in `view`, or in
the `shown` of its event or its rule set.
"""

from collections.abc import Collection, Mapping
from dataclasses import MISSING, Field, fields, replace
from functools import cache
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
    Hidden,
    Winner,
)
from cardhockey.engine.seats import Score, Seat
from cardhockey.engine.state import Match, Ruleset, Status


class LastPlay(NamedTuple):
    seat: Seat
    card: Card
    call: Call | None


_last_play = cache(LastPlay)  # finding one again is quicker than making it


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
    board: Any  # the rule set's own, such as a ClassicBoard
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
    blanks = _board_blanks(match.rules)
    return View(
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
        _last_play(last.seat, last.card, last.call) if last else None,
        match.board._replace(**blanks) if blanks else match.board,
        moves,
        setup.seed if match.over else None,
    )


def redact(event: Event, seats: Collection[Seat] = ()) -> Event:
    """The event as the holder of these seats sees it, during the match and after it."""
    kind: type = type(event)
    blanks = _event_blanks(kind)
    if blanks is None:
        return Hidden()
    if isinstance(event, CardsDealt):
        blanks = blanks | {"hands": _own(event.hands, seats)}
    return replace(event, **blanks) if blanks else event


@cache
def _event_blanks(kind: type[Event]) -> dict[str, Any] | None:
    """What stands in each hidden field: its default, or else None. None if all is hidden."""
    if "shown" not in vars(kind):
        return None
    return {each.name: _blank(each) for each in fields(kind) if each.name not in kind.shown.split()}


def _blank(field: Field[Any]) -> Any:
    return None if field.default is MISSING else field.default


@cache
def _board_blanks(rules: Ruleset) -> dict[str, Any]:
    new = rules.new_board._asdict()
    return {name: value for name, value in new.items() if name not in rules.shown.split()}


def _own(hands: tuple[Cards | None, ...], seats: Collection[Seat]) -> Hands:
    return (
        hands[0] if 0 in seats else None,
        hands[1] if 1 in seats else None,
        hands[2] if 2 in seats else None,
        hands[3] if 3 in seats else None,
    )

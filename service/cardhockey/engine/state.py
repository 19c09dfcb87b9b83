"""The state of a match, and what a rule set must supply to play one."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from functools import lru_cache
from typing import Any, ClassVar, Literal, NamedTuple, TypeAlias

from cardhockey.engine.cards import DECK, Cards
from cardhockey.engine.commands import Abandonment, Move, Play
from cardhockey.engine.deals import deal, shuffle
from cardhockey.engine.events import CardPlayed, CardsDealt, Event, Finish, MatchCreated, Winner
from cardhockey.engine.refusals import Refusal
from cardhockey.engine.seats import Place, Score, Seat

Status: TypeAlias = Literal["waiting", "playing", "finished", "abandoned"]
Events: TypeAlias = tuple[Event, ...]


class Match(NamedTuple):
    """Everything about a match, secrets included. Show it to others only through `views`."""

    # A card changes the first six fields, and `evolve` relies on their coming first.
    version: int
    hands: tuple[Cards, ...]
    played: Cards
    last_play: CardPlayed | None
    score: Score
    board: Any  # the rule set's own state

    rules: "Ruleset"
    setup: MatchCreated
    places: tuple[Place, ...]
    status: Status
    period: int = 0
    leader: Seat | None = None
    winner: Winner | None = None
    reason: Finish | Abandonment | None = None
    branched_from: str | None = None

    @property
    def over(self) -> bool:
        return self.reason is not None

    @property
    def started(self) -> bool:
        """Whether all four seats were ever taken."""
        return all(place.taken for place in self.places)

    @property
    def turn(self) -> Seat | None:
        """The seat that play waits for."""
        if self.status != "playing" or self.leader is None:
            return None
        seat = (self.leader + len(self.played)) % 4
        return seat if self.hands[seat] else self.rules.turn_between_hands(self)

    @property
    def cards_played(self) -> int:
        """How many cards have been played in all periods."""
        return max(self.period - 1, 0) * len(DECK) + len(self.played)

    def seats_of(self, player: str | None) -> tuple[Seat, ...]:
        return () if player is None else _seats_of(self.places, player)

    def deal(self, period: int, leader: Seat, size: int, *, skip: int = 0) -> CardsDealt:
        """Deal `size` cards each from a period's deck, of which `skip` are already gone."""
        decks = self.setup.decks or ()
        deck = decks[period - 1] if period <= len(decks) else shuffle(self.setup.seed or "", period)
        first, second, third, fourth = deal(deck[skip : skip + 4 * size], leader)
        return CardsDealt(size, (first, second, third, fourth))


@lru_cache(maxsize=4096)  # each move asks several times
def _seats_of(places: tuple[Place, ...], player: str) -> tuple[Seat, ...]:
    return tuple([seat for seat, place in enumerate(places) if place.player == player])


class Ruleset(ABC):
    """One game. The engine checks seats, turns and hands; a rule set makes the calls."""

    id: ClassVar[str]
    name: ClassVar[str]
    # Raise this with any change that gives other events for the same moves.
    revision: ClassVar[int]
    options: ClassVar[Mapping[str, bool]] = {}
    # What the game has beyond the moves, events and refusals of every game.
    moves: ClassVar[tuple[type[Move], ...]] = ()
    events: ClassVar[tuple[type[Event], ...]] = ()
    refusals: ClassVar[tuple[type[Refusal], ...]] = ()
    calls: ClassVar[tuple[str, ...]] = ()  # what a card can be called
    # A named tuple. Its fields appear in the view: `per_seat` ones in each seat, the rest on top.
    new_board: ClassVar[Any]
    per_seat: ClassVar[tuple[str, ...]] = ()
    # The names of the board's fields that everyone may see. Any other looks as on a new board.
    shown: ClassVar[str] = ""
    descriptions: ClassVar[Mapping[str, str]] = {}  # of the board's fields, for openapi.yaml

    @abstractmethod
    def start_period(self, match: Match, period: int) -> Events:
        """The events that open a period."""

    @abstractmethod
    def play(self, match: Match, play: Play) -> Events:
        """The events of a card played from the hand, in turn."""

    @abstractmethod
    def result(self, match: Match) -> tuple[Winner, Finish] | None:
        """The result, if the last card decided the match."""

    @abstractmethod
    def evolve(self, board: Any, event: Event) -> Any:
        """The board after an event."""

    def turn_between_hands(self, match: Match) -> Seat | None:
        """The seat that play waits for when the hands are empty."""
        return None

    def other_moves(self, match: Match, seat: Seat) -> tuple[Move, ...]:
        """The seat's legal moves, of the kinds in `moves`."""
        return ()

    def decide(self, match: Match, move: Any) -> Events:
        """The events of a move of a kind in `moves`, whoever's turn it is."""
        raise NotImplementedError

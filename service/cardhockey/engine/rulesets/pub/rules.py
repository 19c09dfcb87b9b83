"""The pub game's decisions: three hands a period, the call on each card, and Skippy's job."""

from types import MappingProxyType
from typing import Literal, TypeAlias, get_args

from cardhockey.engine.cards import DECK, JACK, Card, rank_of
from cardhockey.engine.commands import Move, Play
from cardhockey.engine.events import Event, Finish, PeriodStarted, Winner, card_played
from cardhockey.engine.refusals import IllegalMove, Invalid, NotYourTurn, Refusal, WrongMoment
from cardhockey.engine.rulesets.pub.board import PubBoard, evolve_board
from cardhockey.engine.rulesets.pub.events import (
    PUB_EVENTS,
    CleanIce,
    Deal,
    DrinksOrdered,
    IceCleaned,
    IceLeftDirty,
    IceTouched,
    PuckMoved,
    SizeChosen,
)
from cardhockey.engine.seats import Seat, Team, opponents_of, seat_after, team_of
from cardhockey.engine.state import Events, Match, Ruleset

PubCall: TypeAlias = Literal["pass", "steal", "goal", "check", "rumble"]

PERIODS = 3
OVERTIME_PERIODS = 10
HAND_SIZES = (4, 4, 5)  # of each period, in the order that the dealer likes
# (drinks, shotguns) for each opponent
ROUNDS = {"pass": (1, 0), "steal": (1, 0), "goal": (2, 0), "check": (2, 0), "rumble": (0, 1)}


class SizeNotAllowed(IllegalMove):
    """Exactly one of a period's three hands has five cards."""


class CardNotOnIce(IllegalMove):
    """Only cards beneath the top one can be swept."""


class AlreadyTouched(Refusal):
    """The seat has already touched the ice since the last deal."""


class Pub(Ruleset):
    id = "pub"
    name = "Pub"
    revision = 1
    options = MappingProxyType({"puck_lapses": False})
    moves = (Deal, CleanIce)
    calls = get_args(PubCall)
    events = PUB_EVENTS
    refusals = (AlreadyTouched, CardNotOnIce, SizeNotAllowed)
    new_board = PubBoard()
    per_seat = ("drinks", "shotguns", "touched_ice")
    shown = "puck ice run dealer skippy hand_sizes drinks shotguns touched_ice"
    descriptions = MappingProxyType(
        {
            "puck": "The team that has the puck. Null means loose.",
            "ice": "The face-up pile, with the top card last.",
            "run": "How many cards of one rank lie in a row on top of the ice.",
            "hand_sizes": "The sizes of this period's hands so far.",
            "touched_ice": "Whether the seat has touched the ice since the last deal.",
        }
    )

    def start_period(self, match: Match, period: int) -> Events:
        return (PeriodStarted(period, leader=seat_after(0, period - 1)),)

    def play(self, match: Match, play: Play) -> Events:
        return _play_card(match.board, play, puck_lapses=match.setup.options["puck_lapses"])

    def result(self, match: Match) -> tuple[Winner, Finish] | None:
        if match.period < PERIODS:
            return None
        ahead, period_over = match.score.leader, len(match.played) == len(DECK)
        if ahead and match.period > PERIODS:
            return ahead, "sudden_death"
        if ahead and period_over:
            return ahead, "full_time"
        if period_over and match.period == PERIODS + OVERTIME_PERIODS:
            return "draw", "overtime_limit"
        return None

    def evolve(self, board: PubBoard, event: Event) -> PubBoard:
        return evolve_board(board, event)

    def turn_between_hands(self, match: Match) -> Seat:
        board: PubBoard = match.board
        return board.dealer

    def other_moves(self, match: Match, seat: Seat) -> tuple[Move, ...]:
        board: PubBoard = match.board
        if any(match.hands):
            return ()
        if seat == board.dealer:
            return tuple(Deal(seat, size) for size in _sizes_left(board))
        if seat == board.skippy and board.litter:
            return (CleanIce(seat),)
        return ()

    def decide(self, match: Match, move: Deal | CleanIce) -> Events:
        board: PubBoard = match.board
        if isinstance(move, CleanIce) and move.seat != board.skippy:
            return _touch_ice(board, move.seat)
        if any(match.hands):
            raise WrongMoment(f"A hand is being played. Send {move.type} when it is over.")
        if isinstance(move, CleanIce):
            return _clean_ice(board, move)
        return _deal(match, move)


def _deal(match: Match, move: Deal) -> Events:
    board: PubBoard = match.board
    if move.seat != board.dealer:
        raise NotYourTurn(f"Seat {board.dealer} deals this period. Wait for the deal.")
    sizes = _sizes_left(board)
    if move.size not in sizes:
        raise SizeNotAllowed(
            f"Exactly one hand of a period has 5 cards. Deal {' or '.join(map(str, sizes))}."
        )
    dealt = match.deal(match.period, seat_after(board.dealer), move.size, skip=len(match.played))
    return SizeChosen(move.seat, move.size), *_inspect_ice(board), dealt


def _sizes_left(board: PubBoard) -> list[int]:
    return sorted({n for n in HAND_SIZES if board.hand_sizes.count(n) < HAND_SIZES.count(n)})


def _play_card(board: PubBoard, play: Play, *, puck_lapses: bool) -> Events:
    team = team_of(play.seat)
    call = _call_on(board, play.card, team)
    events: list[Event] = [card_played(play.seat, play.card, call)]

    puck = board.puck
    if call in ("pass", "steal"):
        puck = team
    elif call or (puck_lapses and puck == team):
        puck = None
    if puck != board.puck:
        events.append(PuckMoved(puck))

    if call:
        events.append(DrinksOrdered(call, opponents_of(play.seat), board.skippy, *ROUNDS[call]))
    return tuple(events)


def _call_on(board: PubBoard, card: Card, team: Team) -> PubCall | None:
    if not board.ice:
        return None
    taking: PubCall = "pass" if board.puck in (None, team) else "steal"
    if rank_of(card) == JACK:
        return taking
    match board.run_after(card):
        case 2:
            return "goal" if board.puck == team else taking
        case 3:
            return "check"
        case 4:
            return "rumble"
    return None


def _clean_ice(board: PubBoard, move: CleanIce) -> Events:
    if not board.litter:
        raise WrongMoment("The ice is already clean.")
    if move.cards is None:
        return (IceCleaned(move.seat, board.litter),)
    if not move.cards:
        raise Invalid("cards", "name at least one card, or leave the field out to sweep them all")
    for card in move.cards:
        if card not in board.litter:
            raise CardNotOnIce(f"{card} cannot be swept. Choose from {' '.join(board.litter)}.")
    return (IceCleaned(move.seat, tuple(card for card in board.litter if card in move.cards)),)


def _touch_ice(board: PubBoard, seat: Seat) -> Events:
    if not board.ice:
        raise WrongMoment("There are no cards on the ice.")
    if board.touched_ice[seat]:
        raise AlreadyTouched(f"Seat {seat} has touched the ice already. Leave it to Skippy.")
    return IceTouched(seat), DrinksOrdered("touched_ice", (seat,), board.skippy, drinks=1)


def _inspect_ice(board: PubBoard) -> Events:
    """What the dealer finds on the ice before dealing."""
    if not board.litter:
        return ()
    return (
        IceLeftDirty(board.skippy, board.litter),
        DrinksOrdered("dirty_ice", (board.skippy,), board.skippy, drinks=1),
    )

"""The course of a pub match: three hands a period, then sudden death."""

from types import MappingProxyType
from typing import get_args

from cardhockey.engine.cards import DECK
from cardhockey.engine.commands import Move, Play
from cardhockey.engine.events import Event, Finish, PeriodStarted, Winner
from cardhockey.engine.refusals import NotYourTurn, WrongMoment
from cardhockey.engine.rulesets.pub import ice
from cardhockey.engine.rulesets.pub.board import PubBoard, evolve_board
from cardhockey.engine.rulesets.pub.calls import PubCall, play_card
from cardhockey.engine.rulesets.pub.events import PUB_EVENTS, SizeChosen
from cardhockey.engine.rulesets.pub.moves import CleanIce, Deal
from cardhockey.engine.rulesets.pub.refusals import AlreadyTouched, CardNotOnIce, SizeNotAllowed
from cardhockey.engine.seats import Seat, seat_after
from cardhockey.engine.state import Events, Match, Ruleset

PERIODS = 3
OVERTIME_PERIODS = 10
HAND_SIZES = (4, 4, 5)  # of each period, in the order that the dealer likes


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
        return play_card(match.board, play, puck_lapses=match.setup.options["puck_lapses"])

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
            return ice.touch(board, move.seat)
        if any(match.hands):
            raise WrongMoment(f"A hand is being played. Send {move.type} when it is over.")
        if isinstance(move, CleanIce):
            return ice.clean(board, move)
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
    return SizeChosen(move.seat, move.size), *ice.inspect(board), dealt


def _sizes_left(board: PubBoard) -> list[int]:
    return sorted({n for n in HAND_SIZES if board.hand_sizes.count(n) < HAND_SIZES.count(n)})

"""The classic game: match the last rank to score, or block with a Jack."""

from types import MappingProxyType
from typing import ClassVar, NamedTuple

from cardhockey.engine.cards import DECK, JACK, Cards, Rank, rank_of
from cardhockey.engine.commands import Play
from cardhockey.engine.events import (
    Call,
    CardPlayed,
    Event,
    Finish,
    PeriodStarted,
    Winner,
    card_played,
)
from cardhockey.engine.state import Events, Match, Ruleset

LEADERS = (2, 3, 0)
HAND_SIZE = 13


class ClassicBoard(NamedTuple):
    table: Cards = ()  # the cards since the last goal
    match_rank: Rank | None = None


class Classic(Ruleset):
    id = "classic"
    name = "Classic"
    revision = 1
    calls = ("goal", "block")
    new_board: ClassVar[ClassicBoard] = ClassicBoard()
    shown = "table match_rank"
    descriptions = MappingProxyType(
        {
            "table": "The cards since the last goal.",
            "match_rank": "The rank that scores. Null means blocked.",
        }
    )

    def start_period(self, match: Match, period: int) -> Events:
        leader = LEADERS[period - 1]
        return PeriodStarted(period, leader), match.deal(period, leader, HAND_SIZE)

    def play(self, match: Match, play: Play) -> Events:
        rank = rank_of(play.card)
        call: Call | None = None
        if rank == JACK:
            call = "block"
        elif rank == match.board.match_rank:
            call = "goal"
        return (card_played(play.seat, play.card, call),)

    def result(self, match: Match) -> tuple[Winner, Finish] | None:
        if len(match.played) == len(DECK) and match.period == len(LEADERS):
            return match.score.leader or "draw", "full_time"
        return None

    def evolve(self, board: ClassicBoard, event: Event) -> ClassicBoard:
        if isinstance(event, CardPlayed):
            if event.call == "goal":
                return self.new_board
            rank = None if event.call == "block" else rank_of(event.card)
            return ClassicBoard((*board.table, event.card), rank)
        return self.new_board if isinstance(event, PeriodStarted) else board

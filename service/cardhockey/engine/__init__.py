"""The rules of both games as a pure library: no Redis, no clock, no random source.

>>> events, match = advance(None, Create(seed="face-off"))
>>> view(match, [2]).hand[:3]
('8H', '4S', '7S')

The names in `__all__` are public. The modules behind them are not.
"""

from cardhockey.engine.cards import DECK, JACK, RANKS, SUITS, Card, Cards, parse_card, rank_of
from cardhockey.engine.commands import Create, Move, Play, Resign
from cardhockey.engine.deals import commitment_of, shuffle
from cardhockey.engine.decisions import Step, advance, decide, legal_moves
from cardhockey.engine.events import Event
from cardhockey.engine.evolution import evolve, fold
from cardhockey.engine.forms import (
    Entry,
    event_from_json,
    event_to_json,
    move_from_json,
    move_to_json,
    view_from_json,
    view_to_json,
)
from cardhockey.engine.refusals import Refusal
from cardhockey.engine.replays import Replay, read_replay, replay_to_json, verify
from cardhockey.engine.rulesets.classic import ClassicBoard
from cardhockey.engine.rulesets.pub.board import PubBoard
from cardhockey.engine.rulesets.pub.events import CleanIce, Deal
from cardhockey.engine.seats import Score, Seat, Team, partner_of, team_of
from cardhockey.engine.state import Match
from cardhockey.engine.views import View, redact, view

__all__ = [
    "DECK",
    "JACK",
    "RANKS",
    "SUITS",
    "Card",
    "Cards",
    "ClassicBoard",
    "CleanIce",
    "Create",
    "Deal",
    "Entry",
    "Event",
    "Match",
    "Move",
    "Play",
    "PubBoard",
    "Refusal",
    "Replay",
    "Resign",
    "Score",
    "Seat",
    "Step",
    "Team",
    "View",
    "advance",
    "commitment_of",
    "decide",
    "event_from_json",
    "event_to_json",
    "evolve",
    "fold",
    "legal_moves",
    "move_from_json",
    "move_to_json",
    "parse_card",
    "partner_of",
    "rank_of",
    "read_replay",
    "redact",
    "replay_to_json",
    "shuffle",
    "team_of",
    "verify",
    "view",
    "view_from_json",
    "view_to_json",
]

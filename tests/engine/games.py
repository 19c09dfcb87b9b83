"""Positions and whole matches for tests."""

import json
from pathlib import Path
from random import Random

from cardhockey.engine import (
    DECK,
    CleanIce,
    Create,
    Entry,
    Play,
    Refusal,
    Replay,
    advance,
    legal_moves,
)
from cardhockey.engine.seats import SEATS

FIXTURES = Path(__file__).parent.parent / "fixtures"
RULINGS = json.loads((FIXTURES / "cases.json").read_text(encoding="utf-8"))
VARIANTS = [("classic", {}), ("pub", {}), ("pub", {"puck_lapses": True})]

# Played in this order, no card matches the one before. The Jacks only pass and steal.
GOALLESS = DECK


def deck(front):
    """A deck that starts with these cards."""
    first = tuple(front.split())
    return first + tuple(card for card in DECK if card not in first)


def start(ruleset="classic", *decks, **terms):
    return advance(None, Create(ruleset=ruleset, seed="tests", decks=decks or None, **terms)).match


def after(match, *commands):
    for command in commands:
        match = advance(match, command).match
    return match


def play(match, cards):
    for card in cards.split() if isinstance(cards, str) else cards:
        match = after(match, Play(match.turn, card))
    return match


def random_steps(ruleset, options, seed, **terms):
    """A whole match, in which the ice is also touched, half cleaned and left dirty."""
    rng = Random(seed)
    steps = [advance(None, Create(ruleset=ruleset, options=options, seed=f"seed-{seed}", **terms))]
    while not (match := steps[-1].match).over:
        move = rng.choice([move for seat in SEATS for move in legal_moves(match, seat)])
        if rng.random() < 0.15:
            move = CleanIce(rng.choice(SEATS), rng.choice([None, match.played[-3:-1]]))
        elif isinstance(move, Play) and rng.random() < 0.5:
            hand = match.hands[move.seat]
            move = Play(move.seat, max(hand, key=lambda card: card[0] == match.board.match_rank))
        try:
            steps.append(advance(match, move))
        except Refusal:
            assert isinstance(move, CleanIce)
    return steps


def events_of(steps):
    return [event for step in steps for event in step.events]


def replay_of(steps):
    return Replay(tuple(Entry(n, 1000 * n, event) for n, event in enumerate(events_of(steps), 1)))


def facts(view):
    """A view's JSON in the terms of the rulings' cases."""
    tallies = {name: [seat.get(name) for seat in view["seats"]] for name in ("drinks", "shotguns")}
    return view | tallies

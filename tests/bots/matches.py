"""Matches and positions for the expert's tests."""

from itertools import pairwise

from cardhockey.bots.house import HOUSE_BOTS
from cardhockey.bots.turns import play_out
from cardhockey.engine import DECK, Create, Play, advance, view

TERMS = {
    "classic": {"ruleset": "classic"},
    "pub": {"ruleset": "pub"},
    "pub-lapsing": {"ruleset": "pub", "options": {"puck_lapses": True}},
}


def steps_of(bots, seed, variant="classic"):
    """A whole match. `bots` names house bots, and is repeated round the table."""
    seated = [HOUSE_BOTS[name].make() for name in bots.split()]
    return list(play_out(Create(seed=seed, **TERMS[variant]), seated * (4 // len(seated))))


def events_of(steps):
    return [event for step in steps for event in step.events]


def card_turns(steps):
    """Each match in which a card is due, with the card that was then played."""
    for before, after in pairwise(steps):
        if after.events[0].type == "card_played":
            yield before.match, after.events[0].card


def own_view(match):
    return view(match, [match.turn])


def classic_steps(hands, plays=""):
    """A first period from the ranks of four hands, the leader's first, and the ranks played."""
    spare = {rank: [card for card in DECK if card[0] == rank] for rank in "".join(hands)}
    deck = tuple(spare[rank].pop() for ranks in zip(*hands, strict=True) for rank in ranks)
    steps = [advance(None, Create(seed="scripted", decks=(deck,)))]
    for rank in plays:
        match = steps[-1].match
        card = next(card for card in match.hands[match.turn] if card[0] == rank)
        steps.append(advance(match, Play(match.turn, card)))
    return steps

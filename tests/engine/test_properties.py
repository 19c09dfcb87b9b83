"""What holds in every position of seeded random matches."""

from dataclasses import replace
from itertools import accumulate
from random import Random

import pytest

from cardhockey.engine import (
    DECK,
    advance,
    decide,
    event_from_json,
    event_to_json,
    evolve,
    fold,
    legal_moves,
    redact,
    shuffle,
    view,
    view_from_json,
    view_to_json,
)
from cardhockey.engine.seats import SEATS
from cardhockey.matches.store import codec
from tests.engine.games import VARIANTS, events_of, random_steps

pytestmark = pytest.mark.parametrize(("ruleset", "options"), VARIANTS)


def test_cards_are_conserved(ruleset, options):
    for seed in range(20):
        for _, match in random_steps(ruleset, options, seed):
            out = [*match.played, *(card for hand in match.hands for card in hand)]
            stock = shuffle(match.setup.seed, match.period)[len(out) :]
            assert sorted([*out, *stock]) == sorted(DECK)


def test_every_listed_move_is_accepted_and_the_turn_always_has_one(ruleset, options):
    for seed in range(8):
        for _, match in random_steps(ruleset, options, seed)[:-1]:
            assert legal_moves(match, match.turn)
            for seat in SEATS:
                for move in legal_moves(match, seat):
                    assert decide(match, move)


def test_folding_the_stored_events_gives_the_live_state(ruleset, options):
    for seed in range(5):
        stored = []
        for index, (events, match) in enumerate(random_steps(ruleset, options, seed)):
            stored += codec.decode(codec.encode(events))
            if index % 7 == seed or match.over:
                assert fold(stored) == match


def test_a_fold_from_anywhere_equals_evolving_one_event_at_a_time(ruleset, options):
    rng = Random(0)
    events = [
        replace(event, substitute="timeout")
        if event.type == "card_played" and rng.random() < 0.02
        else event
        for event in events_of(random_steps(ruleset, options, 2))
    ]
    states = [None, *accumulate(events[1:], evolve, initial=evolve(None, events[0]))]
    assert any(place.faults for place in states[-1].places)
    for _ in range(300):
        start, end = sorted(rng.sample(range(len(states)), 2))
        assert fold(events[start:end], states[start]) == states[end]


def test_events_and_views_survive_their_json_form(ruleset, options):
    for events, match in random_steps(ruleset, options, 1):
        for event in events:
            assert event_from_json(event_to_json(event)) == event
        seen = view(match, (0, 1))
        assert view_from_json(view_to_json(seen)) == seen


@pytest.mark.parametrize("seats", [(), (0,), (1,), (2,), (3,), (0, 2)], ids=str)
def test_exchanging_unseen_cards_changes_nothing_that_a_viewer_receives(ruleset, options, seats):
    for seed in range(10):
        rng = Random(seed)
        decks = tuple(tuple(rng.sample(DECK, len(DECK))) for _ in range(13))
        steps = random_steps(ruleset, options, seed, decks=decks)
        steps = steps[: rng.choice([n for n, s in enumerate(steps, 1) if len(s.match.played) < 40])]
        match = steps[-1].match

        seen = {*match.played, *(card for seat in seats for card in match.hands[seat])}
        unseen = [card for card in DECK if card not in seen]
        exchange = dict(zip(unseen, unseen[1:] + unseen[:1], strict=True))
        other = [
            *decks[: match.period - 1],
            tuple(exchange.get(c, c) for c in decks[match.period - 1]),
        ]
        twin = [advance(None, replace(steps[0].events[0].cause(), decks=tuple(other)))]
        for step in steps[1:]:
            twin.append(advance(twin[-1].match, step.events[0].cause()))

        assert twin[-1].match != match
        assert [view(s.match, seats) for s in twin] == [view(s.match, seats) for s in steps]
        assert [redact(e, seats) for e in events_of(twin)] == [
            redact(e, seats) for e in events_of(steps)
        ]

from collections import Counter
from itertools import permutations, product
from math import exp, prod
from random import Random

import numpy as np
import pytest

from cardhockey.bots.expert import inference, position
from cardhockey.bots.expert.periods import ONE_OF_EACH, SLOT_OF, SLOTS, count, tally
from cardhockey.bots.expert.playouts import HANDS, STYLE
from cardhockey.bots.expert.position import Position
from cardhockey.bots.expert.styles import COUNTER, NAT, RANDOM, STYLES, case_of
from tests.bots.matches import TERMS, card_turns, classic_steps, own_view, steps_of


def guesses(match, chains=8, length=100):
    return Position(own_view(match)).sample(chains, length, Random(0))


@pytest.mark.parametrize("variant", TERMS)
def test_every_guess_agrees_with_the_view(variant):
    for match, _ in card_turns(steps_of("random counter", "sound", variant)):
        game, ply = Position(own_view(match)).game, len(match.played)
        for deal in guesses(match, 2, 2):
            assert deal[HANDS:].sum() + tally(match.played) == 4 * ONE_OF_EACH
            hands = np.roll(deal[HANDS + game.hand_number[ply]], match.leader)
            assert hands[match.turn] == tally(match.hands[match.turn])
            sizes = [sum(count(hand, slot) for slot in SLOTS) for hand in hands]
            assert sizes == [len(hand) for hand in match.hands]


def test_a_seat_that_did_not_match_probably_could_not():
    deals = guesses(classic_steps(["A23456789TJQK"] * 4, "5J6")[-1].match)
    holds_a_five = count(deals[:, HANDS], SLOT_OF["5H"]) > 0
    assert 0 < holds_a_five[:, 1].mean() < 0.5 * holds_a_five[:, 2].mean()


@pytest.mark.parametrize(("name", "style"), [("counter", COUNTER), ("random", RANDOM)])
@pytest.mark.parametrize("variant", ["classic", "pub"])
def test_opponents_are_known_by_their_play(variant, name, style):
    shares = []
    for seed in range(6):
        turns = card_turns(steps_of(f"counter {name}", str(seed), variant))
        match = next(match for match, _ in turns if len(match.played) == 44)
        shares.append((guesses(match)[:, STYLE, 1::2] == style).mean())
    assert np.mean(shares) > (0.8 if variant == "classic" else 0.55)  # pub shows less


def exact_chances(turns):
    """Of the three hidden hands at the last turn, by listing every hand and every style."""
    *past, (now, _) = turns
    others = [(len(past) + step) % 4 for step in (1, 2, 3)]
    positions = [Position(own_view(match)) for match, _ in past]

    def likelihood(seat, style, hand):
        chance = 1.0
        for ply in reversed(range(seat, len(past), 4)):
            at, played = positions[ply], SLOT_OF[past[ply][1]]
            hand += 1 << played
            held = {slot: count(hand, slot) for slot in SLOTS if count(hand, slot)}
            cases = {slot: case_of(at.game, style, at.state, slot, n) for slot, n in held.items()}
            odds = {slot: exp(at.appeals[case] / NAT) for slot, case in cases.items()}
            chance *= odds[played] / sum(odds.values()) + inference.SLIPS[style]
        return chance

    hidden = [card for seat in range(4) if seat != now.turn for card in now.hands[seat]]
    ways = Counter((tally(c[:2]), tally(c[2:4]), tally(c[4:])) for c in permutations(hidden))
    chances = Counter()
    for hands, orders in ways.items():
        fits = [
            [likelihood(seat, style, hand) for style in range(STYLES)]
            for seat, hand in zip(others, hands, strict=True)
        ]
        for left, partner, right in product(range(STYLES), repeat=3):
            prior = position.OPPONENT[left] * position.PARTNER[partner] * position.OPPONENT[right]
            prior *= inference.KINSHIP if left == right else 1
            chances[hands] += (
                orders * prior * prod((fits[0][left], fits[1][partner], fits[2][right]))
            )
    return {hands: chance / chances.total() for hands, chance in chances.items()}


@pytest.mark.parametrize("bots", ["counter", "greedy random"])
def test_guesses_come_as_often_as_they_are_likely(bots):
    turns = list(card_turns(steps_of(bots, "exact")))[:45]
    deals = guesses(turns[-1][0], 4, 5000)
    seen = Counter(map(tuple, deals[:, HANDS, 1:].tolist()))
    exact = exact_chances(turns)
    assert sum(abs(seen[hands] / len(deals) - exact[hands]) for hands in exact) / 2 < 0.05

"""The kernel restates the rules and the simple bots. These tests hold it to the originals."""

from random import Random

import numpy as np
import pytest

from cardhockey.bots.expert import games
from cardhockey.bots.expert.periods import (
    DECLINED,
    NO_RANK,
    PASSED_OVER,
    PLAYED,
    SLOT_OF,
    count,
    kind_of,
    tally,
)
from cardhockey.bots.expert.playouts import HANDS, LUCK, STYLE, choose, scramble
from cardhockey.bots.expert.position import Position
from cardhockey.bots.expert.styles import COUNTER, GREEDY, RANDOM, SKILLED, STYLES, case_of
from cardhockey.bots.house import HOUSE_BOTS
from cardhockey.engine import Deal, Play, Score, advance, shuffle, team_of
from cardhockey.engine.rulesets import RULESETS
from tests.bots.matches import TERMS, card_turns, classic_steps, own_view, steps_of


def slot(rank):
    return SLOT_OF[f"{rank}H"] if rank else NO_RANK


def lead_of(match, seat):
    return match.score.of(team_of(seat)) - match.score.of(team_of(seat + 1))


def pub_board(match):
    puck = match.board.puck
    if not match.played:
        return games.FACE_OFF
    if match.board.run > 1:
        return {None: games.LOOSE_PAIRED, team_of(match.turn + 1): games.THEIRS_PAIRED}[puck]
    return {None: games.LOOSE, team_of(match.turn): games.OURS}.get(puck, games.THEIRS)


def test_every_rule_set_and_option_has_a_variant():
    known = {name: set(rules.options) for name, rules in RULESETS.items()}
    assert known == {"classic": set(), "pub": {"puck_lapses"}}
    assert [variant.name for variant in games.VARIANTS] == list(TERMS)


@pytest.mark.parametrize(("variant", "effects"), [("classic", 3), ("pub", 17), ("pub-lapsing", 16)])
def test_each_card_does_what_it_does_in_the_engine(variant, effects):
    met = set()
    for seed in range(8):
        for match, card in card_turns(steps_of("greedy greedy greedy random", f"k{seed}", variant)):
            position = Position(own_view(match))
            state = position.state
            assert state.gone == tally(match.played)
            assert state.top == slot(match.board.match_rank)
            assert state.board == (games.FACE_OFF if variant == "classic" else pub_board(match))

            kind = kind_of(state, SLOT_OF[card])
            after = advance(match, Play(match.turn, card)).match
            goals = lead_of(after, match.turn) - lead_of(match, match.turn)
            assert position.variant.effects[state.board][kind].goals == goals
            met.add((state.board, kind))
    assert len(met) == effects  # all that can arise: with lapses, THEIRS has no rank to match


def true_deal(match, game, rng):
    deal = np.zeros((HANDS + game.hand_number[-1] + 1, 4), np.int64)
    deal[STYLE] = rng.choices(range(STYLES), k=4)
    deal[LUCK] = [rng.getrandbits(61) for _ in range(4)]
    for ply, card in enumerate(shuffle(match.setup.seed, match.period)):
        if card not in match.played:
            deal[HANDS + game.hand_number[ply], ply % 4] += tally([card])
    return deal


def finish_period_in_engine(match, card, deal):
    """Only the choice of cards is the kernel's, and that as plain Python."""
    period, (_, sizes) = match.period, games.variant_of(own_view(match))
    while (match := advance(match, Play(match.turn, card)).match).period == period:
        if match.over:
            break
        if not any(match.hands):
            match = advance(match, Deal(match.turn, sizes[len(match.board.hand_sizes)])).match
        at, hand, ply = Position(own_view(match)), match.hands[match.turn], len(match.played)
        with np.errstate(over="ignore"):
            luck = scramble(deal[LUCK, ply % 4] + ply)
        chosen = choose(at.game, at.appeals, deal[STYLE, ply % 4], at.state, tally(hand), luck)
        card = next(card for card in hand if SLOT_OF[card] == chosen)
    return match


@pytest.mark.parametrize("variant", TERMS)
def test_compiled_play_outs_end_as_the_engine_does(variant):
    rng = Random(variant)
    for seed in range(12):
        for match, _ in rng.sample(list(card_turns(steps_of("greedy", str(seed), variant))), 3):
            position = Position(own_view(match))
            deal = true_deal(match, position.game, rng)
            choice = rng.randrange(len(position.cards))
            ended = finish_period_in_engine(match, position.cards[choice], deal)
            lead = position.play_out(deal[None], np.array([choice])).item()
            assert lead == lead_of(ended, match.turn)


def test_a_play_out_in_overtime_ends_at_the_first_goal():
    rng, leads = Random(0), set()
    for match, _ in card_turns(steps_of("greedy", "overtime", "pub")[:30]):
        seen = own_view(match)._replace(period=4, score=Score(2, 2))
        position = Position(seen)
        leads |= set(position.play_out(position.sample(1, 50, rng), np.array([0])).ravel())
    assert leads == {-1, 0, 1}


@pytest.mark.parametrize("variant", TERMS)
@pytest.mark.parametrize(
    ("style", "name"), [(RANDOM, "random"), (GREEDY, "greedy"), (COUNTER, "counter")]
)
def test_a_simple_style_plays_like_its_house_bot(variant, style, name):
    bot, rng, draws = HOUSE_BOTS[name].make(), Random(0), 200
    for match, _ in list(card_turns(steps_of("greedy", name, variant)))[::7]:
        seen = own_view(match)
        at, hand = Position(seen), tally(seen.hand)
        ours = [
            choose(at.game, at.appeals, style, at.state, hand, rng.getrandbits(62))
            for _ in range(draws)
        ]
        theirs = [SLOT_OF[bot.choose(seen, rng).card] for _ in range(draws)]
        assert set(ours) == set(theirs)
        assert max(abs(ours.count(each) - theirs.count(each)) for each in set(ours)) < draws / 5


@pytest.mark.parametrize("variant", TERMS)
def test_no_case_lies_outside_the_table_of_appeals(variant):
    """Compiled code checks no bounds."""
    match, _ = next(card_turns(steps_of("random", "bounds", variant)))
    at, most = Position(own_view(match)), (DECLINED + PASSED_OVER) << slot("J")
    last = at.state._replace(
        ply=int(at.game.stage.argmax()) + 3,
        board=len(at.variant.effects) - 1,
        gone=3 << slot("J"),
        signs=(most,) * 4,
    )
    assert 0.9 * len(at.appeals) < case_of(at.game, SKILLED, last, slot("J"), 4) < len(at.appeals)


def test_signs_record_what_each_seat_has_shown():
    match = classic_steps(["A23456789TJQK"] * 4, "556")[-1].match
    _, left, partner, right = Position(own_view(match)).state.signs
    shown = [(count(each, slot("5")), count(each, slot("6"))) for each in (left, partner, right)]
    assert shown == [(PLAYED, 0), (PLAYED, 0), (PASSED_OVER, PLAYED)]
    match = classic_steps(["A23456789TJQK"] * 4, "56")[-1].match
    assert count(Position(own_view(match)).state.signs[3], slot("5")) == DECLINED

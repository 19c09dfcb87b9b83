"""How a match starts, goes from period to period, and ends."""

import subprocess
import sys

import pytest

from cardhockey.engine import DECK, CleanIce, Create, Deal, Play, Resign, decide, legal_moves
from cardhockey.engine import refusals as no
from cardhockey.engine.commands import Reclaim, Substitute, TakeSeat
from cardhockey.engine.rulesets.pub import rules as pub_no
from tests.engine.games import GOALLESS, after, deck, play, start

ONE_GOAL = deck("AH 2H 2S 3H 4H 4S")  # in the pub: seat 2 passes, and seat 1 steals
PUB_GOAL = deck("AH AS 2H 2S")  # seat 1 passes, and seat 3 scores


def pub_period(match, cards):
    """Deal 4, 4 and 5, and play the deck in its order, for as long as the match lasts."""
    cards = list(cards)
    for size in (4, 4, 5):
        match = after(match, Deal(match.turn, size))
        for _ in range(4 * size):
            match = play(match, [cards.pop(0)])
            if match.over:
                return match
    return match


def between_hands():
    match = after(start("pub", GOALLESS), Deal(3, 4))
    return play(match, DECK[:16])


def test_the_engine_needs_only_the_standard_library():
    script = (
        "import sys; known = set(sys.modules); import cardhockey.engine;"
        "print({m.split('.')[0] for m in set(sys.modules) - known} - sys.stdlib_module_names)"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "{'cardhockey'}\n"


def test_the_classic_lead_moves_on_and_level_is_a_draw():
    match, leaders = start("classic", GOALLESS, GOALLESS, GOALLESS), []
    for _ in range(3):
        leaders.append(match.leader)
        assert match.board.table == match.played == ()
        match = play(match, GOALLESS)
    assert leaders == [2, 3, 0]
    assert (match.status, match.winner, match.reason, match.turn) == (
        "finished",
        "draw",
        "full_time",
        None,
    )


def test_goals_add_up_and_the_last_play_outlives_its_period():
    match = play(start("classic", ONE_GOAL, GOALLESS, GOALLESS), ONE_GOAL)
    assert (match.period, match.score, match.last_play.card) == (2, (1, 1), "KC")


def test_later_periods_are_dealt_from_the_seed():
    scripted, seeded = play(start("classic", GOALLESS), GOALLESS), start("classic")
    while seeded.period == 1:
        seeded = after(seeded, legal_moves(seeded, seeded.turn)[0])
    assert scripted.hands == seeded.hands


def test_either_partner_resigns_and_the_score_stands():
    match = after(play(start("classic", deck("7H 7S")), "7H 7S"), Resign(1))
    assert (match.winner, match.reason, match.score) == ("home", "resignation", (0, 1))


def test_the_pub_deal_moves_on_and_nothing_carries_over_a_period():
    match = pub_period(start("pub", GOALLESS), GOALLESS)
    board = match.board
    assert (match.period, match.turn, match.leader, board.dealer, board.skippy) == (2, 0, 1, 0, 2)
    assert (board.puck, board.ice, board.run) == (None, (), 0)


@pytest.mark.parametrize(
    ("dealt", "left"), [((), [4, 5]), ((4,), [4, 5]), ((5,), [4]), ((4, 4), [5]), ((4, 5), [4])]
)
def test_exactly_one_hand_has_five_cards(dealt, left):
    match = start("pub", GOALLESS)
    for size in dealt:
        done = len(match.played)
        match = play(after(match, Deal(3, size)), DECK[done : done + 4 * size])
    assert [move.size for move in legal_moves(match, 3)] == left
    for size in {3, 4, 5, 6} - set(left):
        with pytest.raises(pub_no.SizeNotAllowed):
            decide(match, Deal(3, size))


def test_a_lead_after_three_pub_periods_wins():
    match = start("pub", PUB_GOAL, GOALLESS, GOALLESS)
    for cards in (PUB_GOAL, GOALLESS, GOALLESS):
        match = pub_period(match, cards)
    assert (match.period, match.winner, match.reason) == (3, "away", "full_time")


def test_the_first_goal_of_overtime_ends_the_match_at_once():
    decks = [GOALLESS] * 4 + [PUB_GOAL]
    match = start("pub", *decks)
    for cards in decks:
        match = pub_period(match, cards)
    assert (match.period, len(match.played), match.winner, match.reason) == (
        5,
        4,
        "away",
        "sudden_death",
    )


def test_ten_goalless_overtime_periods_are_a_draw():
    match = start("pub", *[GOALLESS] * 13)
    while not match.over:
        match = pub_period(match, GOALLESS)
    assert (match.period, match.winner, match.reason) == (13, "draw", "overtime_limit")


def test_skippy_fetches_each_round_of_drinks():
    match = play(after(start("pub", PUB_GOAL), Deal(3, 4)), "AH")
    drinks = decide(match, Play(1, "AS"))[-1]
    assert (drinks.reason, drinks.seats, drinks.drinks, drinks.fetched_by) == ("pass", (0, 2), 1, 1)


def test_skippy_sweeps_all_but_the_top_card_or_only_those_named():
    match = between_hands()
    assert legal_moves(match, 1) == (CleanIce(1),)
    assert after(match, CleanIce(1, ("2H", "AH"))).board.ice == DECK[2:16]
    clean = after(match, CleanIce(1))
    assert clean.board.ice == ("3S",)
    assert legal_moves(clean, 1) == ()


def test_dirty_ice_is_swept_at_the_deal():
    assert after(between_hands(), Deal(3, 5)).board.ice == ("3S",)


def test_touching_the_ice_counts_once_between_two_deals_and_is_never_listed():
    match = between_hands()
    touched = after(match, CleanIce(0))
    assert legal_moves(match, 0) == ()
    assert touched.board.ice == match.board.ice
    assert touched.board.drinks[0] == match.board.drinks[0] + 1
    with pytest.raises(pub_no.AlreadyTouched):
        decide(touched, CleanIce(0))
    assert decide(after(touched, Deal(3, 4)), CleanIce(0))[0].type == "ice_touched"


@pytest.mark.parametrize(
    ("position", "command", "refusal"),
    [
        (lambda: start("classic", GOALLESS), Play(3, "2H"), no.NotYourTurn),
        (lambda: start("classic", GOALLESS), Play(2, "2H"), no.CardNotInHand),
        (lambda: start("classic"), Deal(2, 4), no.MoveNotInRuleset),
        (lambda: start("classic"), Resign(4), no.Invalid),
        (lambda: after(start("classic"), Resign(0)), Resign(1), no.MatchOver),
        (lambda: start(seats=("open",) * 4), Resign(0), no.MatchNotStarted),
        (lambda: start("pub"), Play(3, "AH"), no.WrongMoment),
        (lambda: start("pub"), Deal(0, 4), no.NotYourTurn),
        (lambda: start("pub"), CleanIce(0), no.WrongMoment),
        (lambda: after(start("pub"), Deal(3, 4)), Deal(3, 4), no.WrongMoment),
        (lambda: play(after(start("pub", DECK), Deal(3, 4)), "AH 2H"), CleanIce(1), no.WrongMoment),
        (between_hands, CleanIce(1, ("3S",)), pub_no.CardNotOnIce),
        (between_hands, CleanIce(1, ("KC",)), pub_no.CardNotOnIce),
        (lambda: None, Create(), no.Invalid),
        (lambda: None, Create(seed="x", ruleset="street"), no.Invalid),
        (lambda: None, Create(seed="x", options={"puck_lapses": True}), no.Invalid),
        (lambda: None, Create(seed="x", decks=(("AH",) * 52,)), no.Invalid),
    ],
)
def test_refusal(position, command, refusal):
    with pytest.raises(refusal):
        decide(position(), command)


def test_play_starts_when_the_last_seat_is_taken():
    match = start(seats=("bot:random", "open", "bot:random", "bot:random"))
    assert (match.status, match.period, match.turn) == ("waiting", 0, None)
    kinds = [event.type for event in decide(match, TakeSeat(1, "player:x"))]
    assert kinds == ["seat_filled", "period_started", "cards_dealt"]


def miss(match, absent, turns):
    """Play on until the absent seats have missed so many turns."""
    while turns:
        move = legal_moves(match, match.turn)[0]
        turns -= match.turn in absent
        match = after(match, Substitute(move, "timeout") if match.turn in absent else move)
    return match


def test_only_three_misses_in_a_row_bring_a_stand_in():
    match = miss(miss(miss(start(), [2], 2), [3], 2), [2], 2)
    assert match.places[2].stand_in is None
    match = miss(match, [2], 1)
    assert match.places[2].stand_in == "greedy"
    assert after(match, Reclaim(2)).places[2].stand_in is None


def test_a_team_forfeits_at_the_fault_limit():
    match = miss(miss(start(fault_limit=3), [0, 2], 2), [1], 2)
    assert not match.over
    match = miss(match, [0], 1)
    assert (match.winner, match.reason) == ("away", "forfeit")

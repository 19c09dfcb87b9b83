"""The margin's parts and the chances of winning. benchmarks/luck measures what they are worth."""

from functools import cache
from statistics import fmean

import numpy as np
import pytest

from cardhockey.bots.analysis import Margin, MarginError, analyse, margin_of
from cardhockey.bots.expert.games import VARIANTS
from cardhockey.bots.expert.playouts import tallies
from cardhockey.bots.expert.position import Position
from cardhockey.bots.expert.styles import COUNTER, GREEDY, RANDOM
from cardhockey.bots.luck.chances import chances_in
from cardhockey.bots.luck.margin import LEADING, LINEUPS, Estimate, play_deck, size_orders
from cardhockey.bots.luck.parts import sum_up
from cardhockey.bots.luck.scouting import Scout
from cardhockey.bots.turns import turns_of
from cardhockey.engine import DECK, Create, Resign, Score, advance, fold, legal_moves, read_replay
from tests.bots.matches import TERMS, classic_steps, events_of, steps_of
from tests.engine.games import FIXTURES

PARTS = ("seating", "deal", "decisions", "remainder")


@pytest.fixture
def hasty(monkeypatch):
    """Fewer guesses make `decisions` noisier, and change nothing else."""
    monkeypatch.setattr("cardhockey.bots.luck.margin.CHAINS", 2)
    monkeypatch.setattr("cardhockey.bots.luck.margin.CHAIN_LENGTH", 16)


def resigned(steps):
    return events_of([*steps, advance(steps[-1].match, Resign(0))])


def stored(name):
    replay = read_replay((FIXTURES / "format-1" / f"{name}.json").read_bytes())
    return [entry.event for entry in replay.entries]


@cache
def overtime():
    matches = (steps_of("counter", f"level {n}", "pub") for n in range(100))
    return next(steps for steps in matches if steps[-1].match.period > 3)


def assert_adds_up(events):
    margin, score = margin_of(events), fold(events).score
    assert sum(margin[:4]) == pytest.approx(score.home - score.away, abs=1e-9)
    for part in PARTS:
        by_period = sum(getattr(period, part) for period in margin.periods)
        assert getattr(margin, part) == pytest.approx(by_period, abs=1e-9)
    home_less_away = sum(seat.decisions * (-1) ** seat.seat for seat in margin.seats)
    assert margin.decisions == pytest.approx(home_less_away, abs=1e-9)
    lead = 0
    for event in (event for event in events if event.type == "period_ended"):
        before, lead = lead, event.score.home - event.score.away
        assert sum(margin.periods[event.period - 1][1:5]) == pytest.approx(lead - before, abs=1e-9)
    return margin


@pytest.mark.parametrize("name", ["classic", "pub", "branch", "imported", "cancelled"])
def test_the_parts_of_a_match_of_the_first_release_add_up(name, hasty):
    assert_adds_up(stored(name))


@pytest.mark.parametrize("variant", TERMS)
def test_the_deal_is_the_same_however_the_cards_were_played(variant, hasty):
    there, back = (steps_of(bots, "pair", variant) for bots in ("counter random", "random counter"))
    good, bad, stopped = map(assert_adds_up, (*map(events_of, (there, back)), resigned(there[:9])))
    assert good.deal == bad.deal == stopped.deal != 0
    assert good.seating == bad.seating == stopped.seating < 0
    assert good.decisions > 0 > bad.decisions
    assert margin_of(resigned(steps_of("random", "other", variant)[:1])).deal != good.deal


def test_overtime_adds_a_period_and_nothing_to_the_deal(hasty):
    margin = assert_adds_up(events_of(overtime()))
    assert len(margin.periods) == overtime()[-1].match.period
    assert margin.periods[3][1:3] == (0, 0)
    assert margin.deal == margin_of(resigned(overtime()[:1])).deal


def test_a_deck_that_hands_away_every_goal_is_worth_that():
    paired = "AA22334455667", "AA22334455667", "7889TTJJQQKK9", "7889TTJJQQKK9"
    first = margin_of(resigned(classic_steps(paired))).periods[0]
    assert first.seating + first.deal < -15


def test_a_match_that_never_started_has_no_parts():
    margin = margin_of(stored("cancelled"))
    assert (margin[:4], margin.periods) == ((0, 0, 0, 0), ())


def test_a_match_that_is_still_going_tells_nothing_of_the_deal():
    events = events_of(steps_of("greedy", "early")[:3])
    assert analyse(events)[2:] == (None, (), "")
    with pytest.raises(ValueError, match="end of the match"):
        margin_of(events)


def test_a_decision_is_judged_without_the_cards_that_its_seat_could_not_see():
    seen, unseen = ["555A2346789TQ", "5A2346789TJQK"], ["A2346789TJJQK", "A2346789TJQKK"]
    one, other = (
        margin_of(resigned(classic_steps(seen + hidden, "59"))) for hidden in (unseen, unseen[::-1])
    )
    assert one.seats == other.seats
    assert one.seats[3].decisions + one.seats[3].error < -0.5  # it passed up a goal


def test_a_loss_that_falls_on_whoever_follows_counts_against_neither_team(monkeypatch):
    """That is how two equally weak teams differ, and home follows only once."""

    def followers_lose(events):
        for turn in turns_of(events):
            yield turn, Estimate(-float((turn.play.seat - turn.before.leader) % 2))

    monkeypatch.setattr("cardhockey.bots.luck.margin.gains_in", followers_lose)
    margin = margin_of(events_of(steps_of("random", "equal")))
    assert margin.decisions == 0
    assert [seat.decisions for seat in margin.seats] == [-39 / 2] * 4


@pytest.mark.parametrize("variant", VARIANTS, ids=lambda variant: variant.name)
def test_the_stored_worth_of_leading_is_what_the_kernel_finds(variant):
    orders = size_orders(variant)
    leads = {
        style: np.ravel(
            [
                play_deck(variant, each, style, tallies(DECK), 15_000 // len(orders), 0)
                for each in orders
            ]
        )
        for style in LINEUPS
    }
    found = leads[COUNTER].mean(), np.mean([*leads.values()])
    assert found == pytest.approx(LEADING[variant.name], abs=3 * leads[COUNTER].std() / 15_000**0.5)


def test_the_scout_learns_each_seats_style():
    scout = Scout()
    for turn in turns_of(events_of(steps_of("counter random greedy counter", "scouted")[:105])):
        scout.watch(turn.play.seat, Position(turn.view), turn.play.card)
    assert scout.styles().argmax(axis=1).tolist() == [COUNTER, RANDOM, GREEDY, COUNTER]
    assert (scout.guess(100)[:, 3] == COUNTER).mean() > 0.9


@pytest.mark.parametrize("match", ["classic", "overtime"])
def test_the_chances_end_at_the_result_and_never_look_ahead(match):
    events = events_of(overtime() if match == "overtime" else steps_of("random counter", "odds"))
    versions = [turn.version for turn in turns_of(events)]
    (last,) = chances_in(events, every=len(versions))
    assert (last.version, getattr(last, fold(events).winner)) == (versions[-1], 1)
    chances = list(chances_in(events, every=26))
    assert list(chances_in(events[: versions[60]], every=26)) == chances[:2]
    assert all(sum(chance[1:]) == pytest.approx(1) for chance in chances)
    if match == "overtime":  # level after three periods, which is no draw in this game
        assert (0.3 < chances[5].home < 0.7, chances[5].draw) == (True, 0)
    else:
        assert fmean(chance.away for chance in chances) > 0.95


def test_the_chances_know_nothing_of_cards_that_are_not_dealt_yet():
    def after_one_card(deck):
        steps = [advance(None, Create(ruleset="pub", seed=deck[-1], decks=(deck,)))]
        while not steps[-1].match.played:
            match = steps[-1].match
            steps.append(advance(match, legal_moves(match, match.turn)[0]))
        return list(chances_in(events_of(steps)))

    assert after_one_card(DECK) == after_one_card((*DECK[:20], *DECK[:19:-1]))


@pytest.mark.parametrize(
    ("score", "parts", "error", "reader", "said"),
    [
        (
            (3, 7),
            (0, -5.2, 1.1, 0.1),
            0.4,
            "home",
            "Lost by 4: the deal cost 5.2, your side's play won back 1.1 (give or take 0.4),"
            " and the lie of the unseen cards won back 0.1.",
        ),
        (
            (3, 7),
            (0, -5.25, 1.25, 0),
            0.04,
            "away",
            "Won by 4: the deal gained 5.3, and your side's play cost 1.3.",
        ),
        (
            (5, 5),
            (-16.8, 13.4, 0.02, 3.38),
            0,
            None,
            "Home drew: the seating cost 16.8, the deal gained 13.4, its play came out even,"
            " and the lie of the unseen cards gained 3.4.",
        ),
    ],
)
def test_the_sentence_gives_the_tenths_that_the_table_does(score, parts, error, reader, said):
    match = fold(stored("classic"))._replace(score=Score(*score), reason="full_time")
    assert sum_up(match, Margin(*parts, MarginError(0, error, 0), (), ()), reader) == said


def test_the_sentence_of_a_match_that_ended_early_leaves_the_deal_out():
    match = fold(stored("classic"))._replace(score=Score(1, 3), reason="resignation")
    margin = Margin(-3.2, 6, -1.1, -3.7, MarginError(0, 0, 0), (), ())
    said = "Your side was 2 behind when the match ended early: its play cost 1.1."
    assert sum_up(match, margin, "home") == said
    assert sum_up(fold(stored("cancelled")), margin) == "No card was played."

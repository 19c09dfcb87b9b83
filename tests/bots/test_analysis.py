import json
from random import Random

import pytest

from cardhockey.bots.analysis import Analysis, analyse
from cardhockey.bots.expert.search import judge
from cardhockey.engine import Create, Resign, advance, plain
from tests.bots.matches import TERMS, classic_steps, events_of, own_view, steps_of

EVEN = "A23456789TJQK"


@pytest.mark.parametrize("variant", TERMS)
def test_each_card_is_judged_and_each_seat_totalled(variant):
    steps = steps_of("counter random", "whole", variant)[:60]
    events = events_of(steps)
    analysis = analyse(events)

    cards = [(n, e.seat, e.card) for n, e in enumerate(events, 1) if e.type == "card_played"]
    assert [play[:3] for play in analysis.plays] == cards
    before = {step.match.version + 1: step.match for step in steps}
    for play in analysis.plays:
        assert play.best in before[play.version].hands[play.seat]
        assert play.loss >= 0
        assert (play.best[0] == play.card[0]) == (play.best == play.card) == (play.loss == 0)
        assert play.mistake == (play.loss > play.noise)
    for seat, total in enumerate(analysis.seats):
        own = [play for play in analysis.plays if play.seat == seat]
        loss = pytest.approx(sum(play.loss for play in own))
        assert total == (seat, len(own), loss, sum(play.mistake for play in own))


def test_an_analysis_is_repeatable_and_survives_json():
    steps = steps_of("greedy", "again")[:12]
    events = events_of([*steps, advance(steps[-1].match, Resign(0))])
    stored = json.dumps(plain.write(analyse(events)))
    assert plain.read(Analysis, json.loads(stored), "analysis") == analyse(events)


def test_a_match_resigned_before_any_card_has_nothing_to_judge():
    first = advance(None, Create(seed="early"))
    analysis = analyse(events_of([first, advance(first.match, Resign(0))]))
    assert analysis[:2] == ((), tuple((seat, 0, 0.0, 0) for seat in range(4)))
    assert (analysis.margin.decisions, analysis.chances) == (0, ())


def test_passing_up_a_goal_is_a_mistake():
    hands = ["555A2346789TQ", "5A2346789TJQK", "A2346789TJJQK", "A2346789TJQKK"]
    play = analyse(events_of(classic_steps(hands, "59"))).plays[-1]
    assert (play.best[0], play.mistake) == ("5", True)
    assert 0.5 < play.loss < 3


def test_a_card_is_judged_without_the_cards_that_its_seat_could_not_see():
    punished = [EVEN, "55A2346789TJQ", "A2346789TJQKK", EVEN]
    unpunished = [EVEN, "A2346789TJQKK", "55A2346789TJQ", EVEN]
    first, second = (
        analyse(events_of(classic_steps(each, "5"))) for each in (punished, unpunished)
    )
    assert first == second


def test_noise_is_not_taken_for_a_mistake():
    """Four ranks held three times over are equally good to lead, so any loss found is noise."""
    hands = ["AAA222333444K", "A256789TJJQQK", "356789TJQQKK5", "46789TJ56789T"]
    seen = own_view(classic_steps(hands)[-1].match)
    ace = next(card for card in seen.hand if card[0] == "A")
    verdicts = [judge(seen, ace, Random(seed)) for seed in range(40)]
    assert any(verdict.loss > 0 for verdict in verdicts)
    assert all(verdict.loss <= verdict.noise for verdict in verdicts)


def test_it_ranks_the_house_bots():
    names = ["expert", "counter", "greedy", "random"]
    lost = dict.fromkeys(names, 0.0)
    for turn in range(4):
        seated = names[turn:] + names[:turn]
        two_periods = steps_of(" ".join(seated), f"rank {turn}")[: 1 + 2 * 52]
        for total in analyse(events_of(two_periods)).seats:
            lost[seated[total.seat]] += total.loss
    assert sorted(names, key=lost.get) == names

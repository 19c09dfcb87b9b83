import pytest

from cardhockey.bots import Bot, RandomBot
from cardhockey.bots.base import BotFault
from cardhockey.bots.turns import ask, play_out, random_move
from cardhockey.engine import CleanIce, Create, Play, Resign, advance, view
from cardhockey.engine.commands import Substitute
from cardhockey.engine.decisions import next_to_act
from tests.kit.samples import position


class Scripted(Bot):
    def __init__(self, answer):
        self.answer = answer

    def choose(self, view, rng):
        return self.answer(view)


def crash(view):
    raise BotFault("crash", "on purpose")


def test_a_bot_sees_only_its_own_hand_and_no_seed():
    seen = []
    match = position(5)
    ask(Scripted(lambda view: seen.append(view) or view.legal_moves[0]), match, 3)
    assert seen[0].hands == (None, None, None, match.hands[3])
    assert seen[0].seed is None


def test_a_move_equal_to_a_legal_one_is_replaced_by_that_one():
    match = position()
    move = ask(Scripted(lambda view: Play(2.0, view.hand[0])), match, 2)
    assert move is view(match, [2]).legal_moves[0]


@pytest.mark.parametrize(
    ("answer", "reason", "detail"),
    [
        (lambda view: None, "illegal_move", "choose returned None"),
        (lambda view: view.hand[0], "illegal_move", "Return a move such as Play(seat=2"),
        (lambda view: Play(2, position().hands[0][0]), "illegal_move", "not in view.legal_moves"),
        (lambda view: Play(0, view.hand[0]), "illegal_move", "not in view.legal_moves"),
        (lambda view: Resign(2), "illegal_move", "not in view.legal_moves"),
        (crash, "crash", "on purpose"),
    ],
)
def test_a_fault_is_reported_and_a_random_move_stands_in(answer, reason, detail):
    match, faults = position(), []
    command = ask(Scripted(answer), match, 2, lambda *fault: faults.append(fault))
    assert command == Substitute(random_move(match, 2), reason)
    [(at, seat, fault)] = faults
    assert (at, seat) == (match, 2)
    assert detail in fault.detail


def test_a_house_bots_own_bug_is_not_hidden():
    with pytest.raises(ZeroDivisionError):
        ask(Scripted(lambda view: 1 / 0), position(), 2)


def test_skippy_acts_before_the_dealer():
    match = next(m for m in (position(n, "pub") for n in range(2, 30)) if not any(m.hands))
    assert (match.turn, next_to_act(match)) == (3, 1)
    assert next_to_act(advance(match, CleanIce(1)).match) == 3


@pytest.mark.parametrize("ruleset", ["classic", "pub"])
def test_the_same_seed_gives_the_same_match(ruleset):
    def events(seed):
        steps = list(play_out(Create(ruleset=ruleset, seed=seed), [RandomBot()] * 4))
        assert steps[-1].match.status == "finished"
        return [step.events for step in steps[1:]]

    assert events("a") == events("a") != events("b")


def test_each_decision_is_reported_without_changing_the_match():
    create, bots = Create(seed="a"), [Scripted(crash), RandomBot()] * 2
    faults, decisions = [], []
    steps = list(play_out(create, bots, lambda *fault: faults.append(fault), decisions.append))
    assert steps == list(play_out(create, bots))
    assert [each.before for each in decisions] == [step.match for step in steps[:-1]]
    assert [each.move.card for each in decisions] == [step.events[0].card for step in steps[1:]]
    assert faults == [(each.before, each.seat, each.fault) for each in decisions if each.fault]
    assert len(faults) == 78


def test_faults_forfeit_a_match_that_has_a_limit():
    *_, last = play_out(Create(seed="a", fault_limit=3), [Scripted(crash), RandomBot()] * 2)
    assert (last.match.winner, last.match.reason) == ("away", "forfeit")

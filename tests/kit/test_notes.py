"""`self` is a safe place for notes, whichever worker plays a seat's turns."""

from contextlib import closing
from itertools import cycle

import pytest

from cardhockey.bots.base import BotFault
from cardhockey.bots.randomness import rng_for
from cardhockey.engine import view
from cardhockey.kit.loading import load_bot
from cardhockey.matches.jobs import bot_turns, duties
from cardhockey.matches.rules.agenda import next_duty
from cardhockey.matches.store.repository import task_for
from cardhockey.runners.base import Limits
from cardhockey.runners.past import MAX_STRIKES, Past, Question, Turn
from cardhockey.runners.sources import source_at
from tests.kit.samples import NOTE_TAKER, logged, position, write_bot
from tests.rig import id_of

SEATS = ["bot:sample", "bot:greedy"] * 2


@pytest.fixture
def host(make_rig, tmp_path, monkeypatch):
    """A service whose workers make one move each time that they look at a match."""
    monkeypatch.setattr(duties, "SLICE_SECONDS", -1)

    def host(choose=NOTE_TAKER, bot_move_seconds=60):
        write_bot(tmp_path, choose=choose)
        rig = make_rig(bots_dir=str(tmp_path), bot_move_seconds=bot_move_seconds)
        workers.extend([rig.another_process(), rig.another_process()])
        return rig.register(), *workers

    workers = []
    yield host
    for worker in workers:
        worker.bots.close()


def play(match, workers, moves=1_000):
    for _, worker in zip(range(moves), cycle(workers)):
        history = worker.matches.get(id_of(match))
        if history.match.over:
            break
        lane = task_for(history, next_duty(history, worker.config)).lane
        duties.do_duties(worker, history.id, lane)


def moves_in(me, match):
    made = [event for event in me.events(match) if "substitute" in event]
    return [{**event, "at": None, "version": None} for event in made]


@pytest.mark.parametrize("ruleset", ["classic", "pub"])
def test_a_match_is_the_same_on_two_workers_that_restart_as_on_one(host, ruleset):
    me, first, second = host(f"""
        if len(view.played) in (9, 10): 1 / 0
        {NOTE_TAKER.replace("return", "return None if len(view.played) in (21, 22) else")}
    """)
    steady, troubled = (me.create(seats=SEATS, ruleset=ruleset, seed="notes") for _ in "12")
    play(steady, [first])
    play(troubled, [first, first, second], 45)
    first.bots.close()
    play(troubled, [second, first, first])
    assert moves_in(me, troubled) == moves_in(me, steady)
    assert {"crash", "illegal_move"} < {move["substitute"] for move in moves_in(me, steady)}


def test_an_instance_whose_move_was_not_stored_forgets_that_turn(host):
    me, worker, _ = host()
    steady, raced = (me.create(seats=SEATS, seed="notes") for _ in "12")
    play(steady, [worker])
    play(raced, [worker], 8)
    bot_turns.bot_move(worker, worker.matches.get(id_of(raced)), 2)
    play(raced, [worker])
    assert moves_in(me, raced) == moves_in(me, steady)


def test_a_fork_goes_on_from_the_notes_of_a_bot_that_keeps_its_seat(host, tmp_path):
    me, worker, _ = host()
    match = me.create(seats=SEATS, seed="notes")
    play(match, [worker])
    fork = me.post(f"{match}/forks", {"at": 30, "seats": SEATS}, expect=201)
    play(f"/v1/matches/{fork['id']}", [worker])
    assert moves_in(me, f"/v1/matches/{fork['id']}") == moves_in(me, match)

    (tmp_path / "log").unlink()
    fork = me.post(f"{match}/forks", {"at": 30, "seats": SEATS[::-1]}, expect=201)
    play(f"/v1/matches/{fork['id']}", [worker], 4)
    assert [len(notes) for notes in logged(tmp_path)] == [1, 1]


def test_a_stand_in_has_notes_from_when_it_took_the_seat(host, tmp_path):
    me, first, second = host()
    match = me.create(seats=["bot:greedy", "bot:greedy", "me", "bot:greedy"])
    me.move(match)
    me.post(f"{match}/hand-over", {"seat": 2, "bot": "sample"})
    play(match, [first], 8)
    play(match, [second], 4)
    assert [len(notes) for notes in logged(tmp_path)] == [1, 2, 1, 2, 3]
    assert logged(tmp_path)[:2] == logged(tmp_path)[2:4]


def test_a_seat_strikes_out_for_every_worker(host, tmp_path):
    me, *workers = host("log('asked'); time.sleep(600)", bot_move_seconds=0.1)
    match = me.create(seats=["bot:sample"] + ["bot:greedy"] * 3)
    for worker in workers * 3:
        play(match, [worker], 4)
    assert [move["substitute"] for move in moves_in(me, match)[2::4]] == ["timeout"] * 6
    assert len(logged(tmp_path)) == MAX_STRIKES


def test_house_bots_have_no_past_read_for_them(rig, me, monkeypatch):
    monkeypatch.delattr(bot_turns, "turns_in")
    assert me.finish(me.create())["status"] == "finished"


class Played(Past):
    """Seat 2's first turns, which were played elsewhere."""

    def __init__(self, count, recalled=None):
        self.matches = [position(4 * turn) for turn in range(count)]
        self.recalled = recalled

    def turns(self):
        return [Turn(match.version) for match in self.matches]

    def recall(self, turns):
        matches = self.matches[-len(turns) :][: self.recalled]
        return (Question(view(match, [2]), rng_for(match, 2).origin) for match in matches)

    def next_turn(self, bot):
        match = position(4 * len(self.matches))
        return bot.ask("m", view(match, [2]), rng_for(match, 2), self).result


def running(folder, choose, move_seconds=60):
    return closing(load_bot(source_at(write_bot(folder, choose=choose)), Limits(move_seconds)))


def test_catching_up_prints_nothing_and_is_off_the_clock(tmp_path, capfd):
    slow = "time.sleep(0.4 * (len(view.played) < 12)); print('at', len(view.played))"
    with running(tmp_path, f"{slow}\n{NOTE_TAKER}", move_seconds=1) as bot:
        assert not isinstance(Played(3).next_turn(bot), BotFault)
    assert len(logged(tmp_path)[-1]) == 4
    assert capfd.readouterr().err == "at 12\n"


def test_a_fault_while_catching_up_costs_notes_but_no_move(tmp_path):
    with running(tmp_path, f"if len(view.played) == 4: 1 / 0\n{NOTE_TAKER}") as bot:
        assert not isinstance(Played(3).next_turn(bot), BotFault)
        Played(4).next_turn(bot)
    assert [len(notes) for notes in logged(tmp_path)] == [1, 1, 2, 3]


def test_catching_up_that_is_given_up_leaves_a_new_instance(tmp_path):
    with running(tmp_path, NOTE_TAKER) as bot:
        Played(3, recalled=2).next_turn(bot)
        Played(4).next_turn(bot)
    assert [len(notes) for notes in logged(tmp_path)] == [1, 2, 1, 2]


def test_notes_outlive_a_loader_that_another_match_ended(tmp_path):
    crash = "if len(view.played) == 8: os.kill(os.getppid(), signal.SIGSEGV); time.sleep(600)"
    with running(tmp_path, f"{crash}\n{NOTE_TAKER}") as bot:
        for match_id, match in zip("aba", map(position, (0, 8, 4)), strict=True):
            bot.ask(match_id, view(match, [2]), rng_for(match, 2))
    first, again, second = logged(tmp_path)
    assert first == again == second[:1] != second

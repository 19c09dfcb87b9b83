import re
import signal
from contextlib import closing

import pytest

from cardhockey.client import Client
from cardhockey.engine import view_to_json
from cardhockey.kit.loading import load_bot
from cardhockey.kit.remote import RemotePlayer
from cardhockey.kit.schedule import Plan, Schedule
from cardhockey.runners.base import Limits
from cardhockey.runners.sources import source_at
from tests.client.playing import Proxy, strips_upgrade
from tests.kit.samples import FIRST_MOVE, LOG_LIFE, NOTE_TAKER, logged, write_bot
from tests.processes import (
    CARDHOCKEY,
    Process,
    cardhockey,
    environment,
    free_port,
    serve,
    wait_for,
)

pytestmark = pytest.mark.slow


def bot_run(folder, client, bot, *flags):
    env = environment({"CARDHOCKEY_URL": client.url, "CARDHOCKEY_TOKEN": client.token})
    return Process(folder, [*CARDHOCKEY, "bot", "run", bot, "--move-seconds=60", *flags], env)


def ended(process):
    assert wait_for(lambda: process.popen.poll() is not None)
    assert process.popen.returncode == 0, process.output
    return process.output


def test_it_plays_several_matches_at_once_and_each_seat_sees_only_its_http_view(client, tmp_path):
    bot = write_bot(
        tmp_path,
        choose=f"log([os.getpid(), os.getppid(), view_to_json(view)]); {FIRST_MOVE}",
        on_load="assert 'CARDHOCKEY_TOKEN' not in os.environ",
    )
    with bot_run(
        tmp_path, client, bot, "--against=random", "--ruleset=pub", "-n2", "-j2"
    ) as runner:
        output = ended(runner)
    matches = list(client.matches.mine())
    assert {match.seats[0].bot is None for match in matches} == {True, False}
    assert len(re.findall(r": (won|lost) \d+-\d+", output)) == 2
    calls = logged(tmp_path)
    assert len({(instance, process) for instance, process, _ in calls}) == 4
    assert len({process for _, process, _ in calls[:40]}) == 2
    by_side = {int(match.seats[0].player is None): match.id for match in matches}
    for *_, seen in calls[::7]:
        seat = seen["legal_moves"][0]["seat"]
        served = client.matches.get(by_side[seat % 2], at=seen["version"], seat=seat)
        assert view_to_json(served.view) == seen


def test_it_accepts_invitations_and_outlives_its_bots_faults(connect, client, tmp_path):
    host = connect()
    seats = ["me", "bot:random", f"player:{client.me().id}", "bot:random"]
    match = host.matches.create(seats=seats)
    with bot_run(tmp_path, client, write_bot(tmp_path, choose="1 / 0"), "--accept") as runner:
        runner.wait_for(lambda: host.turns(wait=1), "the bot's first card")
        host.matches.resign(match.id)
        runner.wait_for_output(rf"{match.id}: lost \d-\d \(resignation\)")
        assert "ZeroDivisionError" in runner.output
        assert runner.stop() == -signal.SIGTERM
    [first, *_] = [e.event for e in host.matches.events(match.id) if e.event.type == "card_played"]
    assert (first.seat, first.substitute) == (2, "crash")


@pytest.mark.parametrize("handshake", [None, strips_upgrade], ids=["websocket", "blocked"])
def test_it_polls_only_where_the_socket_is_blocked(connect, tmp_path, handshake):
    client, said = connect(transport=(proxy := Proxy(handshake))), []
    with closing(load_bot(source_at(write_bot(tmp_path, choose=FIRST_MOVE)), Limits(60))) as bot:
        schedule = Schedule(client, client.me().id, Plan(against="random"), said.append)
        RemotePlayer(client, [bot], schedule, said.append).run()
    assert [match.reason for match in client.matches.mine()] == ["full_time"]
    if handshake:
        assert proxy.requests["moves"] == 78
    else:
        assert [proxy.requests[each] for each in ("socket", "turns", "moves")] == [1, 0, 0]


def test_after_its_own_restart_the_bot_has_its_notes_again(connect, client, tmp_path):
    host = connect()
    match = host.matches.create(seats=["me", "me", "me", "open"], ruleset="pub")
    client.matches.join(match.id)
    bot = write_bot(tmp_path, choose=NOTE_TAKER)

    def play_until_it_has_taken(turns):
        with bot_run(tmp_path, client, bot) as runner:
            while len(max(logged(tmp_path), key=len, default=[])) < turns:
                assert runner.popen.poll() is None, runner.output
                for turn in host.turns(wait=0.1):
                    if turn.view.turn != 3:  # the bot deals first, and nobody cleans in its way
                        host.move(turn, turn.view.legal_moves[0])
        notes = logged(tmp_path)
        (tmp_path / "log").unlink()
        return notes

    before, after = play_until_it_has_taken(4), play_until_it_has_taken(8)
    assert after[: len(before)] == before
    assert [len(notes) for notes in after] == list(range(1, len(after) + 1))


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_when_it_is_stopped_in_mid_move_the_bot_exits_cleanly_and_has_no_fault(
    client, tmp_path, number
):
    bot = write_bot(tmp_path, choose="say_once(); time.sleep(600)", on_load=LOG_LIFE)
    match = client.matches.create(seats=["me"] * 4)
    previous = signal.signal(signal.SIGINT, signal.default_int_handler)  # if ignored, it stays so
    with bot_run(tmp_path, client, bot) as runner:
        signal.signal(signal.SIGINT, previous)
        runner.wait_for(lambda: logged(tmp_path), "the bot's first turn")
        assert runner.stop(number) == (130 if number == signal.SIGINT else -number)
    assert logged(tmp_path) == ["played", "exited"]
    assert client.matches.get(match.id).version == match.version


def test_it_takes_its_seat_back_from_a_stand_in(connect, client, tmp_path):
    host = connect()
    match = host.matches.create(seats=["open", "me", "me", "me"])
    client.matches.join(match.id)
    client.matches.hand_over(match.id, 0)
    with bot_run(tmp_path, client, "greedy") as runner:
        runner.wait_for(
            lambda: host.matches.get(match.id).json["seats"][0]["stand_in"] is None, "its return"
        )


def test_it_enters_tournaments_and_ends_with_the_one_that_it_was_sent_to(connect, client, tmp_path):
    organiser, me = connect().tournaments, f"player:{client.me().id}"
    terms = {"matches_per_pairing": 2, "turn_seconds": 600}
    invited = organiser.create(entrants=[me, "bot:random"], **terms).id
    sent_to = organiser.create(entrants=["bot:random"], registration="open", **terms).id
    own = client.tournaments.create(registration="open", **terms).id
    with bot_run(tmp_path, client, "counter", "--accept", f"--tournament={sent_to}") as runner:
        runner.wait_for_output(f"Entered in tournament {invited}")
        organiser.start(sent_to)
        assert f"{sent_to}: finished, place 1 of 2" in ended(runner)
    assert organiser.get(sent_to).standings[0].forfeits == 0
    assert organiser.get(own).entrants == ()


def test_replayed_forfeits_wait_until_it_is_run_again(connect, client, tmp_path):
    organiser = connect().tournaments
    terms = {"matches_per_pairing": 2, "turn_seconds": 600, "registration": "open"}
    cup = organiser.create(entrants=["bot:random"], **terms).id
    broken = write_bot(tmp_path, choose="raise KeyError")
    with bot_run(tmp_path, client, broken, f"--tournament={cup}") as runner:
        runner.wait_for_output(f"Entered in tournament {cup}")
        organiser.start(cup)
        assert "place 2 of 2. If its forfeits are played again, run" in ended(runner)
    client.me()  # as its owner's page would
    assert organiser.replay_forfeits(cup).awaits_entrants
    assert not any(each.connected for each in organiser.presence(cup) if "player" in each.entrant)
    with bot_run(tmp_path, client, "counter", f"--tournament={cup}") as runner:
        assert f"{cup}: finished, place 1 of 2" in ended(runner)


def test_it_plays_on_after_the_server_restarts(tmp_path):
    port = f"--port={free_port()}"
    hold = "while not (HERE / 'go').exists(): log('held'); time.sleep(0.05)"
    bot = write_bot(tmp_path, choose=f"{hold}\n{FIRST_MOVE}")
    with serve(tmp_path, port) as service, Client(service.url, patience=120) as client:
        client.register("Survivor")
        match = client.matches.create()
        with bot_run(
            tmp_path, client, bot, f"--join={service.url}/#/match/{match.id}", "--move-seconds=0"
        ) as runner:
            runner.wait_for(lambda: logged(tmp_path), "the bot's first turn")
            service.stop()
            (tmp_path / "go").touch()
            service.start()
            runner.wait_for(lambda: client.matches.get(match.id).version > 12, "more moves")
            client.matches.resign(match.id)
            assert "(resignation)" in ended(runner)


@pytest.mark.parametrize(
    ("flags", "message"),
    [(["--token=wrong"], "token is wrong"), (["--against=nobody"], "no bot has that name")],
)
def test_a_refusal_ends_it_with_one_line(service, flags, message):
    done = cardhockey("bot", "run", "greedy", f"--url={service.url}", *flags)
    assert (done.returncode, len(done.stderr.splitlines())) == (1, 1)
    assert message in done.stderr

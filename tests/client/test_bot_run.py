import re
import signal

import pytest

from cardhockey.client import Client
from cardhockey.engine import view_to_json
from tests.kit.samples import FIRST_MOVE, logged, write_bot
from tests.processes import (
    CARDHOCKEY,
    Process,
    cardhockey,
    environment,
    free_port,
    serve,
    wait_for,
)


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
        choose=f"log([id(self), os.getpid(), view_to_json(view)]); KEPT.append(self); {FIRST_MOVE}",
        on_load="KEPT = []; assert 'CARDHOCKEY_TOKEN' not in os.environ",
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

"""Tournaments on the real service: kills, remote bots in their own processes, and the commands."""

import json
import sys
from contextlib import ExitStack
from pathlib import Path
from random import Random

import pytest

from cardhockey.client import Client
from cardhockey.engine import verify
from tests import processes
from tests.processes import CARDHOCKEY, PATIENCE, Process, RedisServer, cardhockey
from tests.tournaments.playing import SIMPLE, lines_of, moves_of, organise

pytestmark = pytest.mark.slow

CUP = Path(__file__).parent / "cup.toml"


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with processes.serve(tmp_path_factory.mktemp("serve"), "--background-workers=1") as service:
        yield service


def test_with_workers_and_redis_killed_it_ends_as_an_undisturbed_one_does(tmp_path, make_rig):
    terms = {"format": "swiss", "rounds": 4, "matches_per_pairing": 24, "seed": "cup"}
    with ExitStack() as stack:
        store = stack.enter_context(RedisServer(tmp_path))
        front = stack.enter_context(processes.api(tmp_path, store.url))
        client = stack.enter_context(Client(front.url, patience=PATIENCE))
        command = [sys.executable, "-m", "cardhockey_workers", "background"]
        settings = processes.environment({"REDIS_URL": store.url})
        workers = [stack.enter_context(Process(tmp_path, command, settings)) for _ in range(2)]
        client.register("Organiser")
        cup = client.tournaments.create(entrants=SIMPLE, **terms).id
        db, rng = store.client(), Random(6)

        # One kill in each of three rounds, between storing some matches and counting them.
        for round_, victim in enumerate(rng.sample([*workers, store], 3)):
            stored = 24 * round_ + rng.randint(2, 12)
            victim.wait_for(
                lambda at=stored: db.zcard("cardhockey:index:ended") >= at, "more matches"
            )
            victim.kill()
            victim.start()
        events = list(client.tournaments.follow(cup))

        counted = [each["number"] for event in events for each in event.get("results", ())]
        assert sorted(counted) == list(range(1, 97))
        assert len(db.keys("cardhockey:match:*")) == 96

        me = make_rig(db).register()
        undisturbed = organise(me, **terms)
        me.rig.work()
        path = f"/v1/tournaments/{cup}"
        assert client.request("GET", path)["standings"] == me.get(undisturbed)["standings"]
        replays = lines_of(client.download(f"{path}/replays.ndjson").decode())
        assert moves_of(replays) == moves_of(lines_of(me.get(f"{undisturbed}/replays.ndjson")))


def test_house_bots_two_remote_bots_and_one_that_never_shows_up_play_to_the_end(server, tmp_path):
    with ExitStack() as stack:
        organiser = stack.enter_context(Client(server.url, patience=PATIENCE))
        organiser.register("Organiser")
        cup = organiser.tournaments.create(
            entrants=["bot:greedy", "bot:random"],
            matches_per_pairing=2,
            turn_seconds=4,
            matches_at_once=8,
            registration="open",
        ).id
        path = f"/v1/tournaments/{cup}"
        roster = organiser.request("POST", f"{path}/roster", content=b"bot\nOne\nTwo\nAbsent")
        remote = [
            stack.enter_context(
                Process(
                    tmp_path,
                    [
                        *CARDHOCKEY,
                        "bot",
                        "run",
                        "counter",
                        "--url",
                        server.url,
                        "--tournament",
                        cup,
                    ],
                    processes.environment({"CARDHOCKEY_TOKEN": account["token"]}),
                )
            )
            for account in roster["items"][:2]
        ]
        for bot in remote:
            bot.wait_for_output("Entered in tournament")
        organiser.tournaments.start(cup)
        events = list(organiser.tournaments.follow(cup))
        assert [bot.popen.wait(PATIENCE) for bot in remote] == [0, 0]

        counted = [event for event in events if event["type"] == "matches_finished"]
        assert (events[-1]["type"], counted[-1]["played"]) == ("tournament_finished", 20)
        table = {row.name: row for row in organiser.tournaments.get(cup).standings}
        assert (table["Absent"].rank, table["Absent"].forfeits) == (5, 8)
        assert [row.matches for row in table.values()] == [8] * 5
        for account in roster["items"][:2]:
            report = organiser.request("GET", f"{path}/entrants/{account['entrant']}/report")
            assert sum(len(each["response_ms"]) for each in report["items"]) > 100
        assert len([verify(replay) for replay in organiser.tournaments.replays(cup)]) == 20


def test_flags_override_the_file(server):
    flags = ("--url", server.url, "-n", 2, "--elo1", 300, "--json")
    view = json.loads(cardhockey("tournament", "run", CUP, *flags).stdout)
    assert (view["name"], view["played"], view["options"]) == (
        "Coupe d'été",
        2,
        {"puck_lapses": True},
    )
    assert (view["sprt"]["elo0"], view["sprt"]["elo1"]) == (0, 300)


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("matches = 4", "cup.toml: matches: there is no such key"),
        ('entrants = ["greedy", "gredy"]', "cup.toml: entrants.1: no bot has that name"),
    ],
)
def test_a_mistake_in_the_file_is_named_with_its_key(server, tmp_path, text, said):
    (tmp_path / "cup.toml").write_text(text)
    ended = cardhockey("tournament", "run", tmp_path / "cup.toml", "--url", server.url)
    assert (ended.returncode, len(ended.stderr.splitlines())) == (1, 1)
    assert said in ended.stderr


def test_run_starts_an_open_tournament_once_it_is_full_and_fails_if_it_is_cancelled(
    server, tmp_path
):
    flags = ["--url", server.url, "-e", "random", "--registration=open", "--max-entrants=2"]
    with (
        Process(tmp_path, [*CARDHOCKEY, "tournament", "run", *flags]) as run,
        Client(server.url) as client,
    ):
        cup = run.wait_for_output(r"--tournament (\w+)")[1]
        client.register("Late")
        client.tournaments.join(cup)
        assert client.turns(wait=60)
        client.token = run.wait_for_output(r"CARDHOCKEY_TOKEN=(\w+)")[1]
        client.tournaments.cancel(cup)
        assert run.popen.wait(PATIENCE) == 1
        assert "cancelled after 0 matches" in run.output

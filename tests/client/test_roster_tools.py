import re
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

import pytest

from cardhockey.client import Client, LadderEvents
from tests.client.playing import Proxy, strips_upgrade
from tests.processes import RedisServer, api, cardhockey, serve, wait_for, worker
from tests.runners.uploads import STARTER

pytestmark = pytest.mark.slow

CANVAS = Path(__file__).parents[1] / "contests" / "exports" / "canvas_gradebook.csv"


def test_the_client_previews_enters_and_carries_a_class(client):
    tournaments = client.tournaments
    first = tournaments.create().id
    preview = tournaments.preview_roster(first, CANVAS.read_bytes(), label="SIS User ID")
    assert [(each.label, each.account) for each in preview.items] == [
        ("S900001", "new"),
        ("S900002", "new"),
    ]
    assert [row.line for row in preview.skipped] == [2, 5]
    roster = tournaments.roster(first, "id,name\n7,Zoë\n", anonymous=True)
    assert (roster.items[0].name, roster.name_column) == ("Entrant 1", None)
    second = tournaments.create(accounts_from=first).id
    assert tournaments.roster(second, accounts_from=first).items == (
        replace(roster.items[0], token=None),
    )


def test_the_command_prints_a_clean_spreadsheet_and_its_report_beside_it(service, client, tmp_path):
    def run(*words):
        done = cardhockey("tournament", *words, f"--url={service.url}", f"--token={client.token}")
        assert done.returncode == 0, done.stderr
        return done

    first = client.tournaments.create().id
    entered = run("roster", first, str(CANVAS))
    assert [line[:6] for line in entered.stdout.splitlines()] == ["\ufefflabel", '"4101"', '"4102"']
    assert "Labels: 'ID'. Public names: made up.\nSkipped line 2, 'Points Poss" in entered.stderr

    (tmp_path / "cup.toml").write_text(f'accounts_from = "{first}"')
    second = run("create", str(tmp_path / "cup.toml")).stdout.strip()
    assert len(client.tournaments.get(second).entrants) == 2
    carried, (without_tokens, given) = (
        run("roster", second, "--accounts-from", first),
        re.subn(r"ch_\w{48}", "", entered.stdout),
    )
    assert (carried.stdout, given) == (without_tokens, 2)
    assert "No token is shown for the 2 who had accounts" in carried.stderr


def test_flags_set_the_budget_of_uploaded_bots(service, client):
    server = f"--url={service.url}", f"--token={client.token}"
    made = cardhockey("tournament", "create", "--move-fuel=5e9", "--memory-mb=128", *server)
    terms = client.tournaments.get(made.stdout.strip()).json
    assert (terms["move_fuel"], terms["memory_mb"]) == (5_000_000_000, 128)


def test_the_command_has_forfeits_played_again_at_a_new_pace(service, client):
    terms = {"entrants": ["me", "bot:random"], "matches_per_pairing": 2, "turn_seconds": 1}
    cup = client.tournaments.start(client.tournaments.create(**terms).id).id
    wait_for(lambda: client.tournaments.get(cup).status == "finished", "the forfeits")
    server = f"--url={service.url}", f"--token={client.token}"
    done = cardhockey("tournament", "replay-forfeits", cup, "me", "--turn-seconds=300", *server)
    assert "Matches still to play: 2." in done.stdout
    assert client.tournaments.cancel(cup).json["turn_seconds"] == 300


def test_a_ladder_is_followed_and_settled_standings_wait_for_a_check(tmp_path, guest):
    settings = {"CARDHOCKEY_UPLOADS": "on", "CARDHOCKEY_LADDER_PAIRS_TO_SETTLE": "8"}
    with (
        RedisServer(tmp_path) as store,
        api(tmp_path, store.url, env=settings) as server,
        Client(server.url) as owner,
        ThreadPoolExecutor() as pool,
    ):
        owner.register("Slapshot")
        ladder = owner.ladders.create().id
        for transport in None, Proxy(strips_upgrade):
            with Client(server.url, owner.token, transport=transport) as it, it.socket() as socket:
                socket.follow_ladder(ladder)
                news = next(each for each in socket if isinstance(each, LadderEvents))
                assert (news.ladder_id, news.events[0]["type"]) == (ladder, "ladder_created")
        owner.ladders.enter(ladder, owner.submissions.upload(STARTER, ruleset="classic").id)
        flags = "--settled", f"--url={owner.url}", f"--token={owner.token}"
        printing = pool.submit(cardhockey, "ladder", "standings", ladder, *flags)
        with worker(tmp_path, store.url, "--background-workers=1", env=settings):
            assert re.search(r"Slapshot$", printing.result().stdout, re.MULTILINE)


@pytest.mark.parametrize("kind", ["ladder", "tournament"])
def test_both_kinds_of_contest_have_the_same_commands(kind, tmp_path, guest):
    settings = {"CARDHOCKEY_UPLOADS": "on", "CARDHOCKEY_SANDBOX_CACHE": str(guest.parent)}
    with (
        serve(tmp_path, "--background-workers=1", env=settings) as server,
        Client(server.url) as teacher,
        Client(server.url) as assistant,
    ):

        def run(who, *words):
            done = cardhockey(kind, *map(str, words), f"--url={who.url}", f"--token={who.token}")
            assert done.returncode == 0, done.stderr
            return done.stdout

        teacher.register("Teacher")
        assistant_id = assistant.register("Assistant").id
        contests = getattr(teacher, f"{kind}s")
        contest = run(teacher, "create", "--name=Bots 101", "--open", "--public").strip()
        assert contest in run(assistant, "list", "--public")
        contests.roster(contest, "label,bot name\ns1,Slapshot\ns2,Icing\n")
        pasted = f' "{server.url}/{kind}s/{contest}/?from=mail" '
        assert assistant_id in run(teacher, "assistants", pasted, assistant_id)
        assert "Bots 101" in run(assistant, "list")

        (folder := tmp_path / "bots").mkdir()
        (folder / "s1.py").write_bytes(STARTER)
        first, second, *_ = run(assistant, "upload", contest, folder).splitlines()
        assert re.fullmatch(r"Slapshot \(s1\), s1.py: \w+, from the staff, is accepted.", first)
        assert second == "Icing (s2): nothing entered"

        run(assistant, "join", contest)
        run(teacher, "withdraw", contest, "s2")
        rows = (each.json for each in contests.entries(contest))
        members = [row["name"] for row in rows if row.get("status") != "withdrawn"]
        assert members == ["Slapshot", "Assistant"]

        run(teacher, "delete", contest, "--yes")
        assert list(contests.mine()) == []

"""The first release's Python client works with today's server, and the other way round."""

import re
import subprocess
import sys

import pytest

from cardhockey.client import Client
from tests.compatibility.history import FIRST_RELEASE, export, git, importing_from
from tests.needs import missing, need_program
from tests.processes import PATIENCE, cardhockey, environment, serve

PROGRAM = """
import sys

import cardhockey
from cardhockey.client import Client, UnknownEvent
from cardhockey.engine import verify

url, ruleset = sys.argv[1:]
with Client(url) as client:
    client.register("Old Timer")
    match = client.matches.create(ruleset=ruleset, seats=["me", "me", "me", "bot:counter"])
    for version, _, event in client.matches.follow(match.id):
        assert not isinstance(event, UnknownEvent), event
        if version >= match.version:
            for turn in client.turns():
                match = client.move(turn, turn.view_to_move().legal_moves[0])
    [past] = client.matches.past()
    replayed = verify(client.matches.replay(match.id))[-1].match
    assert past.score == replayed.score == event.score
    print(cardhockey.__file__, past.id, past.score.home, past.score.away, sep="\\n")
"""


@pytest.fixture(scope="module")
def old_source(tmp_path_factory):
    need_program("git")
    folder = tmp_path_factory.mktemp("first-release")
    try:
        export(FIRST_RELEASE, folder)
    except subprocess.CalledProcessError:
        if _is_shallow():
            pytest.skip("a shallow clone does not reach back to the first release")
        missing(f"git has no commit {FIRST_RELEASE} here")
    return folder


def _is_shallow():
    try:
        return git("rev-parse", "--is-shallow-repository").strip() == b"true"
    except subprocess.CalledProcessError:  # not a clone at all
        return False


@pytest.fixture(scope="module")
def server(old_source, tmp_path_factory):
    with serve(tmp_path_factory.mktemp("server")) as service:
        yield service


@pytest.mark.parametrize("ruleset", ["classic", "pub"])
def test_it_plays_follows_and_verifies_a_match(old_source, server, ruleset):
    done = subprocess.run(
        [sys.executable, "-P", "-c", PROGRAM, server.url, ruleset],
        env=environment(importing_from(old_source)),
        capture_output=True,
        text=True,
        timeout=PATIENCE,
    )
    assert done.returncode == 0, done.stderr
    package, match_id, home, away = done.stdout.splitlines()
    assert package.startswith(str(old_source))
    match = server.http.get(f"/v1/matches/{match_id}").json()
    assert (match["ruleset"], match["status"]) == (ruleset, "finished")
    assert match["score"] == {"home": int(home), "away": int(away)}


@pytest.fixture(scope="module")
def old(old_source, tmp_path_factory):
    folder = tmp_path_factory.mktemp("old-server")
    with serve(folder, "--background-workers=1", env=importing_from(old_source)) as service:
        yield service


def test_todays_client_runs_a_tournament_on_the_first_releases_server(old):
    with Client(old.url) as client:
        client.register("Newcomer")
        cup = client.tournaments.create(entrants=["bot:greedy", "bot:random"]).id
        list(client.tournaments.follow(cup))
        finished = client.tournaments.get(cup)
    assert (finished.played, finished.standings_played) == (10, None)


@pytest.mark.slow
def test_todays_bot_run_plays_on_the_first_releases_server(old):
    flags = f"--url={old.url}", "--against=random", "-n2", "--move-seconds=60"
    done = cardhockey("bot", "run", "greedy", *flags)
    assert done.returncode == 0, done.stderr
    assert len(re.findall(r": (won|drew|lost) \d+-\d+\.", done.stdout)) == 2

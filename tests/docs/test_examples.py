"""Every page's examples print what the page shows, and do what it says.

`examples.py` says how to mark a block. A page whose examples do more than they print has a
function in `EFFECTS`.
"""

import doctest
import gzip
import json
import re
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple
from zipfile import ZipFile

import pytest

from cardhockey import engine
from tests.docs.examples import PAGES, ROOT, blocks_of, fits, run_page
from tests.engine.games import random_steps, replay_of
from tests.processes import Service, cardhockey, serve
from tests.tournaments.playing import lines_of, rows_of

pytestmark = pytest.mark.slow

SHORT_LADDERS = {
    "CARDHOCKEY_UPLOADS": "on",
    "CARDHOCKEY_LADDER_PAIRS_TO_SETTLE": "1",
    "CARDHOCKEY_LADDER_FINAL_MATCHES": "2",
}


class Run(NamedTuple):
    service: Service
    data_dir: Path
    folder: Path
    printed: str

    def read(self, name):
        return (self.folder / name).read_text(encoding="utf-8")

    def match(self, match_id):
        return self.service.http.get(f"/v1/matches/{match_id}").json()


def text_of(page):
    return page.read_text(encoding="utf-8")


def run(page, folder, service, data_dir):
    return Run(service, data_dir, folder, run_page(text_of(page), folder, service.url, data_dir))


@pytest.fixture(scope="module")
def server(tmp_path_factory, guest):
    """One service for every page, and its data folder."""
    folder = tmp_path_factory.mktemp("docs")
    with serve(folder, "--background-workers=1", env=SHORT_LADDERS) as service:
        yield service, folder / "data"


def a_whole_match_was_played(ran):
    last = json.loads(re.search("^data: (.*)", ran.printed, re.MULTILINE)[1])
    assert (
        "Final score: CA {home}, US {away}.".format(**last["score"]) in ran.printed.splitlines()[-1]
    )
    match_id = json.loads(ran.read("match.json"))["id"]
    for address in (f"/v1/matches/{match_id}", f"/#/replay/{match_id}?at=9"):
        assert "Sound" in cardhockey("verify", ran.service.url + address).stdout
    missing = cardhockey("replay", f"{ran.service.url}/v1/matches/x")
    assert "404: No match has that id" in missing.stderr


def the_improved_bot_played_on_the_server(ran):
    assert "class Rookie(Bot)" in ran.read("rookie.py")
    match_id, ours = re.search(r"Match (\S+): (?:won|drew|lost) (\d+)-\d+", ran.printed).groups()
    match = ran.match(match_id)
    assert (match["reason"], match["score"]["home"]) == ("full_time", int(ours))
    assert match["seats"][0]["player"]["name"] == "rookie"


def the_class_played_and_its_results_were_saved(ran):
    standings = rows_of(ran.read("standings.csv"))
    assert {(row["label"], row["matches"], row["forfeits"]) for row in standings} == {
        *((label, "4", "0") for label in ("s1001", "s1002", "")),
        ("s1003", "0", "0"),
    }
    assert len(rows_of(ran.read("results.csv"))) == 6
    assert lines_of(ran.read("replays.ndjson"))[-1] == {"end": True, "count": 6}
    for label in ("s1001", "s1002"):
        assert re.search(r"finished, place \d of 2", ran.read(f"submissions/{label}.log"))


def the_course_was_graded(ran):
    grades = rows_of(ran.read("grades.csv"))
    assert [row["result_from"] for row in grades] == ["final", "final", ""]
    with ZipFile(ran.folder / "sources.zip") as sources:
        files = [sources.read(name).decode() for name in sources.namelist()]
    assert files == [ran.read("second.py"), ran.read("first.py")]
    each_token_opens_its_account(ran)


def each_token_opens_its_account(ran):
    rows = rows_of(ran.read("tokens.csv"))
    assert len(rows) == 3
    for row in rows:
        me = ran.service.http.get("/v1/me", headers={"Authorization": f"Bearer {row['token']}"})
        assert (me.json()["id"], me.json()["name"]) == (row["id"], row["name"])


def every_decision_was_written(ran):
    rows = lines_of(gzip.decompress((ran.folder / "moves.ndjson.gz").read_bytes()).decode())
    assert len(rows) == 2 * 156
    assert all(row["move"] in row["view"]["legal_moves"] for row in rows)


def the_restored_player_is_the_one_that_was_added(ran):
    added, restored = re.findall(r'\{"id": "(\w+)"', ran.printed)
    assert added == restored


EFFECTS = {
    "README.md": a_whole_match_was_played,
    "tutorial.md": the_improved_bot_played_on_the_server,
    "course.md": the_course_was_graded,
    "operations.md": the_restored_player_is_the_one_that_was_added,
    "tournaments.md": the_class_played_and_its_results_were_saved,
    "data.md": every_decision_was_written,
}
WITH_EXAMPLES = [
    page
    for page in PAGES
    if page.name in EFFECTS or any(block.runs for block in blocks_of(text_of(page)))
]


@pytest.mark.parametrize("page", WITH_EXAMPLES, ids=lambda page: page.name)
def test_the_examples_do_what_the_page_says(page, server, tmp_path):
    ran = run(page, tmp_path, *server)
    if check := EFFECTS.get(page.name):
        check(ran)


def test_the_readme_needs_no_redis(tmp_path, guest):
    with serve(tmp_path, "--background-workers=1", embedded=True, env=SHORT_LADDERS) as service:
        ran = run(ROOT / "README.md", tmp_path, service, tmp_path / "data")
        a_whole_match_was_played(ran)
        rebuilt = cardhockey("rebuild", "--data-dir", ran.data_dir)
        assert re.search(r"from \d+ match(es)?\.\n$", rebuilt.stdout)
        assert "100%" in rebuilt.stderr


def test_the_engines_docstring_is_true():
    result = doctest.testmod(engine)
    assert result.attempted
    assert not result.failed


@pytest.mark.parametrize("ruleset", ["classic", "pub"])
def test_a_deal_can_be_checked_without_the_package(tmp_path, ruleset):
    blocks = blocks_of(text_of(ROOT / "docs/replays.md"))
    [script] = [block.code for block in blocks if block.language == "python"]
    replay = engine.replay_to_json(replay_of(random_steps(ruleset, {}, 0)))

    def passes():
        (tmp_path / "match.json").write_text(json.dumps(replay))
        command = [sys.executable, "-IS", "-c", script]
        return subprocess.run(command, cwd=tmp_path, capture_output=True).returncode == 0

    assert passes()
    next(event for event in reversed(replay["events"]) if "hands" in event)["hands"].reverse()
    assert not passes()


@pytest.mark.parametrize(
    ("printed", "shown", "expected"),
    [
        ("won 3-1\n", "won ...\n", True),
        ("lost 1-3\n", "won ...\n", False),
        ("won 3-1\nand more\n", "won ...\n", False),
        ("a\nb\nc\nd\n", "a\n...\nd\n", True),
        ("a\nb\nc\n", "a\n...\nd\n", False),
        ("105\n", "1.5\n", False),
        ("a surprise\n", "", False),
    ],
)
def test_only_what_is_marked_may_vary(printed, shown, expected):
    assert fits(printed, shown) == expected


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("```sh\necho 2\n```\n```output\n1\n```\n", "line 1 printed:\n2"),
        ("```sh\ntrue\n```\n```sh\nfalse | cat\ntrue\n```\n", "line 4 failed"),
        ("```python\nassert 1 == 2\n```\n", "line 1 failed"),
        ("```pycon\n>>> 1 + 1\n3\n```\n", "line 1 failed"),
        ("```sh not-run\necho 1\n```\n```output\n1\n```\n", "follows no example"),
        ("```sh notrun\necho 1\n```\n", "what is notrun"),
    ],
)
def test_a_page_that_is_wrong_fails(server, tmp_path, text, said):
    service, data_dir = server
    with pytest.raises(AssertionError, match=said):
        run_page(text, tmp_path, service.url, data_dir)

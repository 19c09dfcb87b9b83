"""`cardhockey export`, on files and on a server."""

import gzip
import json
import sys
from datetime import UTC, datetime
from functools import partial
from pathlib import Path
from subprocess import PIPE, run

import httpx
import pyarrow.parquet
import pytest
from click.testing import CliRunner

from cardhockey.cli import main
from cardhockey.cli.replay_files import replay_url
from cardhockey.client.connection import Connection
from cardhockey.engine import replay_to_json
from cardhockey.exports import parquet
from cardhockey.exports.tables import MATCHES, Record, Scheduled
from cardhockey.operations import backups
from tests.compatibility.test_released_stores import FIRST
from tests.engine.games import random_steps, replay_of
from tests.rig import ME, START, id_of
from tests.tournaments.playing import lines_of, organise, rows_of

ONE_REPLAY = json.dumps(replay_to_json(replay_of(random_steps("classic", {}, 0))))


def export(*arguments, status=0, **options):
    result = CliRunner().invoke(main, ["export", *map(str, arguments)], **options)
    assert result.exit_code == status, result.output
    return result


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.fixture
def served(rig, monkeypatch):
    """Whatever the command asks of a server goes to the rig."""
    transport = httpx.WSGITransport(rig.app)
    monkeypatch.setattr("cardhockey.cli.commands.export.Connection", partial(_connect, transport))


def _connect(to, url, patience, timeout, transport):
    return Connection(url, 0, timeout, to)


def test_a_server_and_its_download_give_the_rows_of_the_route(rig, me, served, folder):
    cup = organise(me, ["bot:greedy", "bot:random"], ruleset="pub")
    rig.work()
    expected = me.send("GET", f"{cup}/plays.csv").data
    (folder / "cup.gz").write_bytes(gzip.compress(me.get(f"{cup}/replays.ndjson").encode()))
    page = f"http://localhost/#/tournament/{id_of(cup)}"
    table = f"http://localhost{cup}/plays.csv"
    for source in (["cup.gz"], ["--tournament", page], [page], [table]):
        assert export(*source).stdout_bytes == expected

    export("cup.gz", "--plays", "plays.CSV.gz", "--matches", "matches.csv")
    assert gzip.decompress((folder / "plays.CSV.gz").read_bytes()) == expected
    compared = ("number", "winner", "reason", "home_goals", "away_goals")
    assert [
        [row[name] for name in ("match", "entrant_0", "entrant_1", *compared)]
        for row in rows_of((folder / "matches.csv").read_text("utf-8-sig"))
    ] == [
        [row[name] for name in ("id", "home", "away", *compared)]
        for row in rows_of(me.get(f"{cup}/results.csv"))
    ]


def test_parquet_has_typed_columns_and_names_as_they_are(rig, served, monkeypatch):
    monkeypatch.setattr(parquet, "_GROUP_ROWS", 2)
    player = rig.register("=1+1")
    for _ in range(3):
        match = player.create(seats=ME)
        player.move(match)
        player.resign(match, seat=0)
    outputs = ("--plays=plays.parquet", "--matches=matches.parquet")
    export("--player=me", *outputs, env={"CARDHOCKEY_TOKEN": player.token})

    plays = pyarrow.parquet.ParquetFile("plays.parquet")
    assert (plays.metadata.num_rows, plays.num_row_groups) == (3, 2)
    assert str(plays.schema_arrow.field("pair").type) == "int64"  # though it has no value
    play = plays.read().to_pylist()[0]
    assert (play["name"], play["seat"], play["pair"], play["fault"]) == ("=1+1", 2, None, None)
    row = pyarrow.parquet.read_table("matches.parquet").to_pylist()[0]
    assert row["ended_at"] == datetime.fromtimestamp(START / 1000, UTC)
    assert (row["scripted"], row["winner"], row["plays"]) == (False, "away", 1)


def test_the_token_goes_only_to_its_own_server(me, served):
    me.resign(me.create(seats=ME), seat=0)
    mine = "http://localhost/v1/players/me/matches.ndjson", f"--token={me.token}"
    assert "Exported 1 match." in export(*mine, "--url=http://localhost/").stderr
    assert "its server as --url" in export(*mine, "--url=http://elsewhere.test", status=1).stderr


@pytest.mark.parametrize(
    "link", ["/m/x1?at=3", "/m/x1.", "/m/x1/embed/", "/v1/matches/x1/plays.csv"]
)
def test_any_link_to_a_match_stands_for_its_replay(link):
    assert replay_url(f"http://localhost/at{link}") == "http://localhost/at/v1/matches/x1/replay"


def test_a_match_without_an_id_is_known_by_its_place(folder):
    (folder / "one.json").write_text(ONE_REPLAY, encoding="utf-16")
    result = export("one.json", "-", "--matches=-", input=f"{ONE_REPLAY}\n{ONE_REPLAY}\n")
    printed = result.stdout_bytes.decode("utf-8-sig")
    assert [row["match"] for row in rows_of(printed)] == ["one.json", "'-:1", "'-:2"]


def test_a_bot_that_was_handed_in_plays_as_its_owner():
    seats = ("bot:upload.a", "bot:greedy", "bot:upload.a", "bot:counter")
    replay = replay_of(random_steps("classic", {}, 0, seats=seats))
    [row] = MATCHES.rows_of(Record(replay, Scheduled(1, "player:ada", "bot:greedy")))
    named = dict(zip(MATCHES.columns, row, strict=True))
    entrants = [named[f"entrant_{seat}"] for seat in range(4)]
    assert entrants == ["player:ada", "bot:greedy", "player:ada", "bot:counter"]


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["cut.ndjson", "--plays=old.csv"], "Line 2: The JSON stops short"),
        (["nothing.json", "--plays=old.csv"], "Cannot read nothing.json"),
        (["cut.ndjson", "--plays=cut.ndjson"], "ends in .csv, .csv.gz or .parquet"),
        (["cut.ndjson", "--plays=old.csv", "--matches=no/m.csv"], "m.csv cannot be written"),
        (["cut.ndjson", f"--plays={'x' * 300}.csv"], "cannot be written: File name too long"),
        (["cut.ndjson", "--plays=new.parquet"], "pip install pyarrow"),
        (["--player=me", "--plays=old.csv"], "give --token"),
        (["--tournament=x", "--plays=old.csv"], "No tournament has that id"),
    ],
)
def test_a_failure_says_why_and_changes_no_file(served, folder, monkeypatch, arguments, said):
    monkeypatch.setitem(sys.modules, "pyarrow", None)
    files = {"cut.ndjson": f"{ONE_REPLAY}\n{{", "old.csv": "old"}
    for name, text in files.items():
        (folder / name).write_text(text)
    assert said in export(*arguments, status=1).stderr
    assert {path.name: path.read_text() for path in folder.iterdir()} == files


def test_a_link_that_leads_to_itself_is_replaced_like_any_other(folder):
    (folder / "loop.csv").symlink_to("loop.csv")
    export("-", "--plays=loop.csv", input=ONE_REPLAY)
    assert rows_of((folder / "loop.csv").read_text())


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
@pytest.mark.parametrize("tables", [["--matches=-"], ["--plays=-", "--matches=m.csv"]])
def test_a_full_standard_output_is_named_as_the_cause(tables, folder):
    with Path("/dev/full").open("wb") as full:
        command = [sys.executable, "-m", "cardhockey", "export", "-", *tables]
        done = run(command, input=ONE_REPLAY, stdout=full, stderr=PIPE, text=True, check=False)
    assert done.stderr == "Error: Standard output cannot be written: No space left on device.\n"
    assert (done.returncode, list(folder.iterdir())) == (1, [])


def test_the_first_releases_matches_have_plays_and_previews(rig):
    rig.time = FIRST.time
    backups.restore(rig.service, FIRST.folder / "backup.ndjson.gz")
    pages = [page for page in FIRST.pages if page["path"].endswith("/replay")]
    assert {page["reply"]["events"][0]["ruleset"] for page in pages} == {"classic", "pub"}
    for page in pages:
        match, events = page["reply"]["id"], page["reply"]["events"]
        served = rig.anyone.get(f"/v1/matches/{match}/plays.csv")
        assert [row["card"] for row in rows_of(served)] == [
            e["card"] for e in events if "card" in e
        ]
        assert (
            export("-", input=json.dumps(page["reply"])).stdout_bytes.decode("utf-8-sig") == served
        )
        assert "{home}\u2013{away}".format(**events[-1]["score"]) in rig.anyone.get(f"/m/{match}")

    page = next(page for page in FIRST.pages if page["path"].endswith("/replays.ndjson"))
    served = rig.anyone.get(page["path"].replace("replays.ndjson", "plays.csv"))
    assert len({row["match"] for row in rows_of(served)}) == lines_of(page["reply"])[-1]["count"]
    assert export("-", input=page["reply"]).stdout_bytes.decode("utf-8-sig") == served

"""Every file for a spreadsheet begins with a byte order mark, and is read rightly with it."""

import gzip
from codecs import BOM_UTF8
from io import BytesIO

import duckdb
import pandas as pd
import yaml
from click.testing import CliRunner

from cardhockey.cli import main
from tests.docs.examples import ROOT
from tests.rig import ME
from tests.tournaments.playing import organise, rows_of

CSV = {"Accept": "text/csv"}
ROSTER = "label,bot name\ns1,Göal Tender\n".encode()


def routes_that_give_csv():
    paths = yaml.load((ROOT / "openapi.yaml").read_bytes(), yaml.CSafeLoader)["paths"]
    for path, methods in paths.items():
        for method, route in methods.items():
            if any("text/csv" in reply.get("content", {}) for reply in route["responses"].values()):
                yield method, path


def test_every_route_that_gives_csv_marks_it_once(rig, me):
    match = me.create(seats=ME)
    me.resign(match, seat=0)
    ladder = me.post("/v1/ladders", {}, expect=201)["id"]
    cup = organise(me, [], registration="open")
    ids = {"match_id": match, "tournament_id": cup, "ladder_id": ladder, "player_id": "me"}
    ids = {name: path.rpartition("/")[2] for name, path in ids.items()}
    routes = list(routes_that_give_csv())
    assert len(routes) > 10
    for method, path in routes:
        body = ROSTER if path.endswith("/roster") else None
        reply = me.send(method.upper(), path.format_map(ids), body, CSV, buffered=True)
        assert reply.mimetype == "text/csv", (path, reply.text)
        assert (reply.data.find(BOM_UTF8), reply.data.count(BOM_UTF8)) == (0, 1), path


def test_our_own_tokens_file_is_a_roster(rig, me):
    first, second = (organise(me, [], registration="open") for _ in range(2))
    tokens = me.send("POST", f"{first}/roster", ROSTER, CSV, buffered=True).data
    [row] = rows_of(me.post(f"{second}/roster", tokens, headers=CSV, expect=201))
    assert row["label"] == "s1"


def test_pandas_and_duckdb_read_what_export_writes(rig, tmp_path):
    player = rig.register("Göal Tender")
    match = player.create(seats=ME)
    player.move(match)
    player.resign(match, seat=0)
    replay = player.send("GET", f"{match}/replay").data
    plain, packed = tmp_path / "plays.csv", tmp_path / "plays.csv.gz"
    for target in plain, packed, "-":
        printed = CliRunner().invoke(main, ["export", "-", f"--plays={target}"], input=replay)
    assert printed.stdout_bytes == plain.read_bytes() == gzip.decompress(packed.read_bytes())
    assert printed.stdout_bytes.startswith(BOM_UTF8)

    expected = [(match.rpartition("/")[2], "Göal Tender")]
    for file in plain, packed, BytesIO(printed.stdout_bytes):
        assert list(pd.read_csv(file)[["match", "name"]].itertuples(index=False)) == expected
    for file in plain, packed:
        assert duckdb.sql(f"SELECT match, name FROM '{file}'").fetchall() == expected

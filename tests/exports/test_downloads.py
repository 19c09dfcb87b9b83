"""What every download has in common: gzip, and no way to mistake a part for the whole."""

import csv
import gzip
import io
import json

import pytest
from redis import RedisError

from cardhockey.matches.use_cases import downloads
from tests.tournaments.playing import lines_of, matches_of, organise

GZIP = {"Accept-Encoding": "br, gzip"}


def strict_rows(data):
    return list(csv.reader(io.StringIO(data.decode("utf-8-sig")), strict=True))


@pytest.fixture
def cup(rig, me):
    path = organise(me, ["bot:greedy", "bot:random"], matches_per_pairing=8)
    rig.work()
    return path


def test_the_closing_line_can_be_left_out(me, cup):
    me.resign(me.create())
    for path in (f"{cup}/replays.ndjson", "/v1/players/me/matches.ndjson"):
        *matches, end = lines_of(me.get(path))
        assert end == {"end": True, "count": len(matches)}
        assert lines_of(me.get(f"{path}?end=False")) == matches
        me.get(f"{path}?end=never", expect="invalid")


def test_downloads_are_gzipped_for_those_who_accept_it(me, cup):
    replay = f"/v1/matches/{matches_of(me, cup)[0]['id']}/replay"
    client = me.rig.app.test_client()
    for path in (f"{cup}/plays.csv", f"{cup}/replays.ndjson", f"{cup}/results.csv", replay):
        packed = client.get(path, headers=GZIP, buffered=True)
        plain = client.get(path, headers={"Accept-Encoding": "gzip;q=0, br"}, buffered=True)
        assert (packed.content_encoding, plain.content_encoding) == ("gzip", None)
        assert gzip.decompress(packed.data) == plain.data
        assert len(packed.data) < len(plain.data) / 2
        assert "Accept-Encoding" in set(packed.vary) & set(plain.vary)

    assert packed.headers["ETag"] == f"W/{plain.headers['ETag']}"
    again = client.get(replay, headers=GZIP | {"If-None-Match": packed.headers["ETag"]})
    assert (again.status_code, again.data, again.content_encoding) == (304, b"", None)
    assert (again.headers["ETag"], again.vary) == (packed.headers["ETag"], packed.vary)


def test_an_event_stream_is_never_gzipped(me, cup):
    headers = GZIP | {"Accept": "text/event-stream"}
    assert me.get(f"{cup}/events", headers=headers).startswith("retry:")


@pytest.mark.parametrize(
    ("path", "headers", "read", "error"),
    [
        (
            "plays.csv",
            {},
            strict_rows,
            csv.Error,
        ),
        ("replays.ndjson?end=false", {}, lines_of, json.JSONDecodeError),
        ("plays.csv", GZIP, gzip.decompress, EOFError),
    ],
)
def test_a_download_that_is_cut_off_does_not_parse(
    me, cup, monkeypatch, path, headers, read, error
):
    def fail_at_the_last(service, replays):
        if len(replays) == 1:
            raise RedisError
        return replays

    monkeypatch.setattr(downloads, "_AT_ONCE", 7)
    monkeypatch.setattr(downloads, "with_names", fail_at_the_last)
    got = []
    with me.send("GET", f"{cup}/{path}", headers=headers) as response, pytest.raises(RedisError):
        got.extend(response.response)
    assert got
    with pytest.raises(error):
        read(b"".join(got))

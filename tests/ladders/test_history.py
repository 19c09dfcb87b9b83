"""A ladder keeps every match, and each is found on its lists and on its bots'."""

import json
from collections import Counter

import pytest

from cardhockey.engine import read_replay, verify
from cardhockey.operations import backups
from tests.ladders.test_course import create, enter, settle
from tests.rig import id_of
from tests.submissions.handing import CHATTY, path_of
from tests.tournaments.playing import lines_of, matches_of, rows_of


@pytest.fixture
def rig(make_rig):
    return make_rig(ladder_pairs_to_settle=1)


def ids(items):
    return sorted(each["id"] for each in items)


def test_every_match_is_kept_and_found(rig, tmp_path):
    teacher, me, stranger = rig.register(), rig.register(), rig.register()
    ladder, own = create(teacher), f"player:{me.id}"
    bot = path_of(made := enter(me, ladder, CHATTY))
    settle(rig)

    view, matches = me.get(ladder), matches_of(me, ladder)
    assert view["matches_kept_since"] == view["created_at"]
    assert [each["number"] for each in matches] == list(range(1, 2 * view["played"] + 1))
    assert rig.keys("match") == ids(matches)
    first, second = (me.get(f"/v1/matches/{each['id']}") for each in matches[:2])
    assert (first["seed"], first["ladder"]) == (second["seed"], id_of(ladder))
    assert (
        me.get(f"/v1/matches/{first['id']}/twin")["twin"]["id"]
        == matches[0]["twin"]
        == second["id"]
    )
    assert me.get(f"/v1/matches/{first['id']}/logs")["items"]
    assert teacher.get(f"/v1/matches/{first['id']}/logs")["items"] == []

    results = Counter(m.get(m["winner"], "draw") for m in matches)
    record = [results[own], results["draw"], results["bot:greedy"]]
    for result, count in zip(("win", "draw", "loss"), record, strict=True):
        found = matches_of(me, ladder, entrant="me", result=result)
        assert len(found) == count
        assert matches_of(me, ladder, entrant=made["entrant"], result=result) == found
        assert ids(me.get(f"{bot}/matches?result={result}")["items"]) == ids(found)
    name = next(row["name"] for row in view["standings"] if row["entrant"] == own)
    assert matches_of(stranger, ladder, entrant=name.upper(), result="loss") == found
    unknown = me.get(f"{ladder}/matches?opponent=Nobody", expect="not_found")["detail"]
    assert name in unknown
    assert "Greedy" in unknown
    assert ids(me.get(f"{ladder}/losses")["items"]) == ids(found)
    table, statistics = me.get(f"{ladder}/crosstable"), stranger.get(f"{bot}/statistics")["classic"]
    [cell] = filter(None, table["cells"][table["entrants"].index(own)])
    [here], [anywhere] = (
        me.get(it)["items"] for it in (f"{ladder}/opponents?entrant=me", f"{bot}/opponents")
    )
    for each in cell, statistics, here, anywhere:
        assert [each["wins"], each["draws"], each["losses"]] == record
        assert each["goals_for"] == statistics["calls"]["goal"]

    *lines, end = lines_of(me.get(f"{ladder}/replays.ndjson"))
    assert ([line["match"] for line in lines], end["count"]) == (matches, len(matches))
    assert verify(read_replay(json.dumps(lines[0]).encode()))
    plays = rows_of(me.get(f"{ladder}/plays.csv?after={len(matches) - 1}"))
    assert {(row["match"], row["entrant"]) for row in plays} == {
        (matches[-1]["id"], it) for it in (own, "bot:greedy")
    }

    # The ladder is unlisted, so a bot's page gives it away to nobody.
    ratings = f"/v1/players/{me.id}/ratings"
    for path in f"{bot}/matches", f"{bot}/matches?sort=margin", f"{bot}/opponents", ratings:
        assert stranger.get(path)["items"] == rig.anyone.get(path)["items"] == []
        assert teacher.get(path) == me.get(path) != stranger.get(path)

    pages = [
        f"{ladder}/matches?sort=margin",
        f"{bot}/matches",
        f"{bot}/statistics",
        ladder,
        ratings,
    ]
    before = list(map(me.get, pages))
    backups.back_up(rig.service, tmp_path / "backup")
    backups.restore(rig.service, tmp_path / "backup", replacing=True)
    assert list(map(me.get, pages)) == before


def test_the_stream_tells_each_result_and_no_secret_and_ends_after_the_close(rig):
    teacher, me = rig.register(), rig.register()
    ladder = create(teacher, visibility="public")
    made = enter(me, ladder)
    settle(rig)
    teacher.post(f"{ladder}/close")
    settle(rig)
    text = rig.anyone.get(f"{ladder}/events", headers={"Accept": "text/event-stream"})
    events = [json.loads(line[5:]) for line in text.splitlines() if line.startswith("data:")]
    assert [each["version"] for each in events] == list(range(1, me.get(ladder)["version"] + 1))
    assert [each["type"] for each in events[-2:]] == ["ladder_closed", "ratings_settled"]
    told = [result for each in events for result in each.get("results", ())]
    listed = matches_of(me, ladder)
    assert told == [{name: match[name] for name in told[0]} for match in listed]
    assert rig.service.ladders.get(id_of(ladder)).secret not in text
    assert made["sha256"] not in text
    own = ids(rig.anyone.get(f"{path_of(made)}/matches")["items"])
    assert len(own) == len(listed) + 2, "with its pair against the baseline"
    assert [each for each in own if each in ids(listed)] == ids(listed)


def test_pairs_that_a_killed_worker_stored_are_the_ones_that_count(rig, monkeypatch):
    me = rig.register()
    ladder = create(me)
    enter(me, ladder)
    with monkeypatch.context() as patched, pytest.raises(ZeroDivisionError):  # noqa: PT012
        patched.setattr(rig.worker.service.ladders, "counting", lambda *_: 1 / 0)
        settle(rig)
    stored = {id_: rig.service.matches.get(id_).match for id_ in rig.keys("match")}
    assert (bool(stored), matches_of(me, ladder)) == (True, [])
    rig.wait(60)
    matches = matches_of(me, ladder)
    assert (ids(matches), len(matches)) == (rig.keys("match"), 2 * me.get(ladder)["played"])
    scores = {each["id"]: tuple(each["score"].values()) for each in matches}
    assert all(scores[id_] == match.score for id_, match in stored.items())

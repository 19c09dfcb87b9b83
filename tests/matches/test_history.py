"""Past matches, statistics, exports, and making them again from the streams."""

import csv
import io
import json

import pytest

from cardhockey import paging
from cardhockey.engine import read_replay, verify
from cardhockey.engine.forms import time_to_json
from cardhockey.matches.use_cases import listings
from cardhockey.operations import rebuilding, retention
from cardhockey.store.due import Task
from tests.rig import ME, START, id_of

PAST = "/v1/players/me/matches"


@pytest.fixture
def rival(rig):
    return rig.register("=HYPERLINK(1);+2")


def duel(rig, me, rival, result, **terms):
    """A match that ends a day after the one before."""
    rig.time += 86_400_000
    match = me.create(seats=["me", "open", "me", "bot:random"], **terms)
    rival.post(f"{match}/join")
    (rival if result == "win" else me).resign(match)
    return id_of(match)


def ids(page):
    return [item["id"] for item in page["items"]]


def projections(rig):
    read = {
        b"zset": lambda key: rig.redis.zrange(key, 0, -1, withscores=True),
        b"hash": rig.redis.hgetall,
        b"list": lambda key: sorted(rig.redis.lrange(key, 0, -1)),
        b"string": rig.redis.get,
    }
    keys = [rig.service.db.key("index", name) for name in rig.keys("index") if name != "sheets"]
    return {key: read[rig.redis.type(key)](key) for key in keys}


def test_past_matches_can_be_filtered(rig, me, rival):
    won, lost = duel(rig, me, rival, "win"), duel(rig, me, rival, "loss", ruleset="pub")
    rig.time += 86_400_000
    against_bots = me.resign(me.create())["id"]
    me.create()
    second_day = time_to_json(START + 2 * 86_400_000)
    for query, found in {
        "": [against_bots, lost, won],
        "ruleset=pub": [lost],
        "since=1900-01-01&until=2500-01-01": [against_bots, lost, won],
        "since=2500-01-01": [],
        "result=loss": [against_bots, lost],
        f"opponent=player:{rival.id}": [lost, won],
        f"opponent={rival.id}&result=win": [won],
        "opponent=bot:Counter": [against_bots],
        f"since={second_day}": [against_bots, lost],
        f"until={second_day}": [won],
        f"since={second_day[:10]}&until={second_day[:-1]}-01:00": [lost],
        f"until={second_day[:-1]}+01:00": [won],
    }.items():
        assert ids(me.get(f"{PAST}?{query}")) == found, query


def test_a_cursor_stays_right_while_new_matches_finish(rig, me, rival):
    early = me.create()
    past = [duel(rig, me, rival, "win") for _ in range(5)]
    page = me.get(f"{PAST}?limit=2")
    seen = ids(page)
    rig.time += 1
    me.resign(early)
    while page["next"]:
        duel(rig, me, rival, "loss")
        page = me.get(f"{PAST}?limit=2&cursor={page['next']}")
        seen += ids(page)
    assert seen == past[::-1]


def test_a_filtered_page_looks_only_so_far_and_its_cursor_goes_on(rig, me, rival, monkeypatch):
    monkeypatch.setattr(paging, "SCAN_LIMIT", 2)
    monkeypatch.setattr(listings, "ROWS_KEPT", 2)  # so that its sheet is too large to use
    won, *_ = [duel(rig, me, rival, result) for result in ("win", "loss", "loss")]
    page = me.get(f"{PAST}?result=win")
    assert page["items"] == []
    assert ids(me.get(f"{PAST}?result=win&cursor={page['next']}")) == [won]


def test_others_see_only_public_matches(rig, me, rival):
    public, unlisted = duel(rig, me, rival, "win", visibility="public"), duel(rig, me, rival, "win")
    for form in ("", "?limit=1", ".csv", ".ndjson"):
        text = rig.register().send("GET", f"/v1/players/{me.id}/matches{form}", buffered=True).text
        assert public in text
        assert unlisted not in text
    rig.anyone.get("/v1/players/nobody/matches.csv", expect=404)


def test_statistics_count_results_and_streaks_but_not_matches_that_could_be_rigged(rig, me, rival):
    for result in ("win", "win", "win", "loss", "win"):
        duel(rig, me, rival, result)
    duel(rig, me, rival, "loss", seed="known")
    me.resign(me.create(seats=ME), seat=0)
    thrown = me.create(seats=["me", "me", "open", "bot:random"])
    rival.post(f"{thrown}/join")
    me.resign(thrown, seat=1)
    rig.work()
    mine, theirs = (rig.anyone.get(f"/v1/players/{user.id}/statistics") for user in (me, rival))
    names = ("matches", "wins", "losses", "win_streak", "best_win_streak")
    assert [mine["classic"][name] for name in names] == [5, 4, 1, 1, 3]
    assert [theirs["classic"][name] for name in names] == [5, 1, 4, 0, 1]
    assert mine["pub"]["matches"] == 0


@pytest.mark.parametrize("ruleset", ["classic", "pub"])
def test_the_box_score_and_statistics_agree_with_the_events(me, ruleset):
    match = me.create(ruleset=ruleset, seats=["bot:counter", "me", "bot:counter", "bot:counter"])
    score = me.finish(match)["score"]
    box, record = me.get(f"{match}/box-score"), me.get("/v1/players/me/statistics")[ruleset]
    calls = [event["call"] for event in me.events(match, "card_played") if event["seat"] == 1]
    assert box["total"]["score"] == score
    assert box["periods"][0]["score"] == me.events(match, "period_ended")[0]["score"]
    assert sum(period["score"]["away"] for period in box["periods"]) == score["away"]
    assert (
        record["calls"]
        == box["total"]["calls"][1]
        == {call: calls.count(call) for call in record["calls"]}
    )
    assert (record["goals_for"], record["goals_against"]) == (score["away"], score["home"])


def test_a_cut_off_export_is_detected_and_resumed(rig, me, rival):
    past = [duel(rig, me, rival, "win") for _ in range(4)]
    *lines, end = me.get(f"{PAST}.ndjson").splitlines()
    assert json.loads(end) == {"end": True, "count": 4}
    assert [read_replay(line.encode()).id for line in lines] == past[::-1]
    assert verify(read_replay(lines[0].encode()))
    duel(rig, me, rival, "win")
    assert (
        me.get(f"{PAST}.ndjson?cursor={json.loads(lines[1])['cursor']}").splitlines()[:-1]
        == lines[2:]
    )


def test_a_name_that_starts_like_a_formula_stays_text(rig, me, rival):
    match = duel(rig, me, rival, "win")
    [row] = csv.DictReader(io.StringIO(me.get(f"{PAST}.csv")))
    assert (row["id"], row["result"], row["seat_0"], row["seat_1"]) == (
        match,
        "win",
        "Me",
        "'=HYPERLINK(1);+2",
    )


def season(rig):
    me, rival = rig.register(), rig.register()
    for result in ("win", "loss", "win"):
        duel(rig, me, rival, result, visibility="public")
    whole = me.create(ruleset="pub")
    me.finish(whole)
    me.post(f"{whole}/forks", {"at": 30, "seats": ME}, expect=201)
    me.post("/v1/replays", me.get(f"{whole}/replay"), expect=201)
    me.create(seats=["me", f"player:{rival.id}", "open", "open"], visibility="public")
    me.post(f"{me.create(seats=['open'] * 4)}/cancel")
    rival.delete("/v1/me")
    rig.work()
    return me


def test_rebuilt_projections_equal_the_live_ones(either_rig):
    rig = either_rig
    season(rig)
    live = projections(rig)
    rig.redis.delete(*list(live)[::2])
    rig.redis.zadd(rig.service.matches.lists.key("all"), {"0000000000001.phantom": 0})
    assert rebuilding.rebuild(rig.another_process()) == 8
    assert projections(rig) == live


def test_a_worker_killed_while_counting_counts_the_result_once(rig, me, rival, monkeypatch):
    match = duel(rig, me, rival, "win")
    db, counted = rig.worker.service.db, []

    def die_after_the_first_player(script, *arguments):
        if script == "count_result" and counted:
            raise SystemExit
        counted.extend([script] * (script == "count_result"))
        return type(db).run(db, script, *arguments)

    with monkeypatch.context() as patch, pytest.raises(SystemExit):  # noqa: PT012
        patch.setattr(db, "run", die_after_the_first_player)
        rig.worker.perform(Task("match", match))
    rig.wait(10)

    assert [
        listings.records_of(rig.service, user.id)["classic"].matches for user in (me, rival)
    ] == [1, 1]
    live = projections(rig)
    rebuilding.rebuild(rig.service)
    assert projections(rig) == live


def test_retention_drops_old_streams_and_statistics_still_rebuild(make_rig):
    rig = make_rig(retention_days=7)
    me = season(rig)
    pages = [PAST, "/v1/players/me/statistics", f"{PAST}.csv"]
    before = [me.get(page) for page in pages]
    rig.service.due.schedule(retention.RETENTION, rig.time)
    rig.wait(days=6.5)
    newest, *_, oldest = ids(before[0])
    me.get(f"/v1/matches/{oldest}", expect="match_expired")
    me.get(f"/v1/matches/{newest}")
    rig.wait(days=1)
    assert len(rig.keys("match")) == 2  # those still open

    live = projections(rig)
    rebuilding.rebuild(rig.service)
    assert projections(rig) == live
    assert [me.get(page) for page in pages] == before
    assert json.loads(me.get(f"{PAST}.ndjson").splitlines()[0]).keys() == {"cursor", "match"}


def test_players_keep_finding_their_turns_during_a_rebuild(rig, me):
    match = me.create(seats=ME)
    rig.redis.zadd(rig.service.matches.lists.key(f"turns:{me.id}"), {"0000000000001.phantom": 0})

    def progress(ids_to_do):
        assert ids(me.get("/v1/me/turns")) == [id_of(match)]
        return ids_to_do

    rebuilding.rebuild(rig.service, progress)
    assert rig.service.matches.lists.size(f"turns:{me.id}") == 1

"""A reader that goes on from its cursor misses nothing and gets nothing twice, or is told."""

import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from cardhockey.accounts.use_cases import feed
from cardhockey.operations import backups, rebuilding
from cardhockey.store import backup_files
from tests.accounts.reading import FEED, Reader, invite
from tests.matches.test_following import SSE, waiting
from tests.rig import ME, id_of


@pytest.fixture
def file(tmp_path):
    return tmp_path / "backup.ndjson.gz"


def start(user, count):
    return [id_of(user.create(seats=ME)) for _ in range(count)]


def matches_in(notices):
    return [notice["match_id"] for notice in notices]


def streamed(response):
    for chunk in response.response:
        for frame in filter(lambda each: each.startswith("id: "), chunk.decode().split("\n\n")):
            first, second = frame.split("\n")
            notice = json.loads(second.removeprefix("data: "))
            assert first == f"id: {notice['cursor']}"
            yield notice


def test_pages_follow_on(either_rig):
    me = either_rig.register()
    beginning = me.get(FEED)
    assert (beginning["items"], beginning["next"]) == ([], None)
    started = start(me, 3)
    first = me.get(f"{FEED}?after={beginning['cursor']}&limit=2")
    rest = me.get(f"{FEED}?after={first['next']}&limit=2")
    assert matches_in(first["items"] + rest["items"]) == started
    assert (rest["next"], rest["cursor"]) == (None, rest["items"][-1]["cursor"])
    assert me.get(f"{FEED}?after={rest['cursor']}") == {**rest, "items": []}
    assert me.get(f"{FEED}?after=%20Now") == {**rest, "items": []}
    assert matches_in(me.get(f"{FEED}?after=")["items"]) == started
    assert matches_in(me.get(f"{FEED}?limit=2")["items"]) == started[:2]


def test_a_bad_cursor_is_refused(rig, me):
    start(me, 2)
    someone_elses = Reader(me).cursor
    rig.register().get(f"{FEED}?after={someone_elses}", expect="cursor_expired")
    for cursor in ("yesterday", "-1", "1.5", "9" * 40, "٣"):
        assert "after" in me.get(FEED, query_string={"after": cursor}, expect="invalid")["errors"]
    rig.anyone.get(FEED, expect="unauthorized")


def test_a_long_poll_is_woken(rig, me):
    host = rig.register()
    with ThreadPoolExecutor() as pool:
        answer = pool.submit(me.get, f"{FEED}?after=now&wait=30")
        waiting(rig)
        match = invite(host, me)
        assert matches_in(answer.result(20)["items"]) == [id_of(match)]


def test_a_stream_resumes_from_its_last_event_id_and_goes_on(me):
    started = start(me, 2)
    resuming = SSE | {"Last-Event-ID": me.get(FEED)["items"][0]["cursor"]}
    with me.send("GET", f"{FEED}?after=now", headers=resuming) as response:
        notices = streamed(response)
        assert next(notices)["match_id"] == started[1]
        later = start(me, 1)
        assert matches_in([next(notices)]) == later
    me.get(FEED, headers=SSE | {"Last-Event-ID": "5000001"}, expect="cursor_expired")


def test_resends_restarts_and_rebuilds_add_nothing(rig, me):
    mine, key = Reader(me), {"Idempotency-Key": "once"}
    for _ in range(2):
        match = me.post("/v1/matches", {"seats": ME}, headers=key, expect=201)
        resignation = {"type": "resign", "seat": 0, "version": match["version"]}
        me.post(f"/v1/matches/{match['id']}/moves", resignation)
        rig.restart()
        rebuilding.rebuild(rig.service)
        rig.work()
    assert mine.kinds() == ["match_started", "match_ended"]


def test_a_feed_keeps_so_many_notices(make_rig, any_redis):
    me = make_rig(any_redis, feed_notices=3).register()
    beginning = Reader(me).cursor
    start(me, 1)
    first = Reader(me).cursor
    started = start(me, 4)
    for cursor in (beginning, first):
        assert "after=now" in me.get(f"{FEED}?after={cursor}", expect="cursor_expired")["detail"]
    assert matches_in(me.get(FEED)["items"]) == started[1:]


def test_old_notices_go_but_a_quiet_reader_keeps_its_place(either_rig):
    rig, me = either_rig, either_rig.register()
    start(me, 1)
    behind = Reader(me)
    last = start(me, 2)[-1]
    quiet = Reader(me)
    rig.service.due.schedule(feed.TRIMMING, rig.time)
    rig.wait(days=29)
    assert len(me.get(FEED)["items"]) == 3
    rig.time += 2 * 86_400_000
    feed.drop_old_notices(rig.service)
    assert matches_in(me.get(FEED)["items"]) == [last]
    me.get(f"{FEED}?after={behind.cursor}", expect="cursor_expired")
    later = start(me, 1)
    assert matches_in(quiet.notices()) == later


def test_a_feed_goes_with_its_account_and_does_not_come_back(rig, me):
    friend = rig.register()
    match = invite(me, friend)
    friend.post(f"{match}/join")
    friend.delete("/v1/me")
    me.resign(match, seat=0)
    assert rig.keys("feed") == [me.id]


def test_a_restore_keeps_the_cursors_that_it_has_and_refuses_later_ones(rig, me, file):
    early = Reader(me)
    saved = start(me, 1)
    backups.back_up(rig.service, file)
    start(me, 1)
    late = Reader(me)
    backups.restore(rig.service, file, replacing=True)
    afterwards = start(me, 2)
    assert matches_in(early.notices()) == saved + afterwards
    me.get(f"{FEED}?after={late.cursor}", expect="cursor_expired")


def test_a_match_that_ends_during_a_backup_ends_once_after_the_restore(rig, me, file):
    mine, match = Reader(me), me.create(seats=ME)

    def ending_meanwhile(pieces):
        for piece in pieces:
            yield piece
            if piece.key.startswith(b"match:"):
                me.resign(match, seat=0)

    backups.back_up(rig.service, file, ending_meanwhile)
    backups.restore(rig.service, file, replacing=True)
    rig.restart()
    assert mine.kinds() == ["match_started"]
    me.resign(match, seat=0)
    assert mine.kinds() == ["match_ended"]


def test_notices_that_a_backup_skipped_are_not_passed_over(make_rig, file, monkeypatch):
    monkeypatch.setattr(backup_files, "_ITEMS_AT_ONCE", 2)
    rig = make_rig(feed_notices=4)
    me = rig.register()
    start(me, 1)
    mine, started = Reader(me), start(me, 3)

    def trimming_meanwhile(pieces):
        for piece in pieces:
            yield piece
            if piece.key.startswith(b"feed:") and len(started) == 3:
                started.extend(start(me, 1))

    backups.back_up(rig.service, file, trimming_meanwhile)
    backups.restore(rig.service, file, replacing=True)
    me.get(f"{FEED}?after={mine.cursor}", expect="cursor_expired")
    assert matches_in(me.get(FEED)["items"]) == [started[2]]


def test_a_ticket_reads_the_feed_and_nothing_else(rig, me):
    match = me.create(seats=ME)
    mine = me.post(f"{FEED}/tickets", expect=201)
    assert rig.anyone.get(mine["url"]) == me.get(FEED)
    for path in (f"{match}/events", "/v1/matches/the feed/events"):
        assert rig.anyone.send("GET", f"{path}?ticket={mine['ticket']}").status_code in (401, 404)
    other = me.post(f"{match}/tickets", expect=201)["ticket"]
    rig.anyone.get(f"{FEED}?ticket={other}", expect="unauthorized")

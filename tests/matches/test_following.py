"""Server-sent events and long polls."""

import json
import socket
import threading
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import count
from types import SimpleNamespace

import httpx
import pytest
import redis

from cardhockey.api import drain
from cardhockey.engine import legal_moves
from cardhockey.news import Inbox, News
from cardhockey.store.connection import connect
from cardhockey.store.pubsub import LINGER_MS
from cardhockey.store.repository import Request
from tests.processes import RedisServer, api, wait_for
from tests.rig import ME, User, id_of

SSE = {"Accept": "text/event-stream"}


class Stream:
    def __init__(self, user, path, **headers):
        self.response = user.send("GET", path, headers=SSE | headers)
        self._frames = (
            frame for chunk in self.response.response for frame in chunk.decode().split("\n\n")
        )

    def events(self):
        for frame in self._frames:
            if frame.startswith("id: "):
                first, second = frame.split("\n")
                event = json.loads(second.removeprefix("data: "))
                assert first == f"id: {event['version']}"
                yield event

    def take(self, count):
        events = self.events()
        return [next(events) for _ in range(count)]

    def comment(self):
        return next(frame for frame in self._frames if frame.startswith(":"))


def move_elsewhere(rig, match):
    service = rig.another_process()
    history = service.matches.get(id_of(match))
    service.matches.commit(
        history.id, history, Request([legal_moves(history.match, history.match.turn)[0]], "")
    )


def waiting(rig):
    wait_for(lambda: rig.app.extensions["cardhockey"].throttle.streams, "the request to wait")


def test_two_streams_of_one_player_each_get_every_event_and_end(either_rig):
    me = either_rig.register()
    match = me.create(seats=ME)
    streams = [Stream(me, f"{match}/events") for _ in range(2)]
    heard = [stream.take(3) for stream in streams]
    for _ in range(3):
        move_elsewhere(either_rig, match)
        for stream, events in zip(streams, heard, strict=True):
            events += stream.take(1)
    me.resign(match, seat=0)
    for stream, events in zip(streams, heard, strict=True):
        assert [*events, *stream.events()] == me.events(match)


def test_a_stream_resumes_and_a_reconnect_after_the_end_gets_204(me):
    match = me.create()
    last = me.resign(match)["version"]
    assert list(Stream(me, f"{match}/events?after=2").events()) == me.events(match)[2:]
    resumed = Stream(me, f"{match}/events?after=1", **{"Last-Event-ID": "4"})
    assert list(resumed.events()) == me.events(match)[4:]
    me.get(f"{match}/events", headers=SSE | {"Last-Event-ID": str(last)}, expect=204)
    me.get(f"{match}/events", headers=SSE | {"Last-Event-ID": "x"}, expect="invalid")


def test_a_quiet_stream_sends_heartbeats(make_rig):
    assert make_rig().config.heartbeat_seconds <= 10
    me = make_rig(heartbeat_seconds=0.01).register()
    assert Stream(me, f"{me.create()}/events").comment() == ": heartbeat"


def test_a_stream_shows_the_hand_of_one_who_joins_while_it_is_open(rig, me):
    match, friend = me.create(seats=["me", "me", "me", "open"]), rig.register()
    stream = Stream(friend, f"{match}/events")
    stream.take(1)
    hand = friend.post(f"{match}/join")["seats"][3]["hand"]
    assert stream.take(3)[-1]["hands"] == [None, None, None, hand]


def test_a_ticket_reads_one_matchs_events_and_nothing_else(rig, me):
    match, other = me.create(), me.create()
    made = me.post(f"{match}/tickets", expect=201)
    for _ in range(2):  # an EventSource reconnects with the same URL
        assert Stream(rig.anyone, made["url"]).take(3) == me.events(match)
    rig.anyone.get(f"{other}/events?ticket={made['ticket']}", expect=401)
    User(rig, made["ticket"]).get(match, expect=401)
    [key] = rig.keys("ticket")
    rig.redis.expire(rig.service.db.key("ticket", key), 100)
    rig.anyone.get(made["url"])
    assert 100 < rig.redis.ttl(rig.service.db.key("ticket", key)) <= 300


def test_revoking_a_token_ends_its_streams_and_tickets(rig, me):
    match = me.create()
    made = me.post("/v1/me/tokens", {"name": "Phone"}, expect=201)
    phone = User(rig, made["token"])
    url = phone.post(f"{match}/tickets", expect=201)["url"]
    revoked, kept = (
        [Stream(phone, f"{match}/events"), Stream(rig.anyone, url)],
        Stream(me, f"{match}/events"),
    )
    for stream in (*revoked, kept):
        stream.take(3)
    me.delete(f"/v1/me/tokens/{made['id']}")
    assert [list(stream.events()) for stream in revoked] == [[], []]
    rig.anyone.get(url, expect=401)
    rig.work()
    assert kept.take(1)[0]["type"] == "card_played"


@pytest.mark.parametrize("path", ["{match}/events?after=3&wait=60", "/v1/me/turns?wait=60"])
def test_a_long_poll_returns_as_soon_as_there_is_something(rig, me, path):
    match = me.create()
    with ThreadPoolExecutor() as pool:
        poll = pool.submit(me.get, path.format(match=match))
        waiting(rig)
        rig.work()
        found = poll.result(30)
    assert found.get("events") or found["items"]


def test_a_long_poll_gives_up_empty_and_never_waits_on_an_ended_match(me):
    match = me.create()
    assert me.get(f"{match}/events?after=3&wait=0.01") == {"events": [], "version": 3}
    me.resign(match)
    assert me.get(f"{match}/events?after=5&wait=9999") == {"events": [], "version": 5}


def test_draining_ends_streams_and_polls(rig, me):
    match = me.create()
    with ThreadPoolExecutor() as pool:
        poll = pool.submit(me.get, "/v1/me/turns?wait=60")
        waiting(rig)
        stream = Stream(me, f"{match}/events")
        stream.take(3)
        drain(rig.app)
        assert (poll.result(30)["items"], list(stream.events())) == ([], [])


def test_streams_share_one_subscription_and_catch_up_when_it_drops(make_rig, tmp_path):
    with RedisServer(tmp_path) as server:
        rig = make_rig(connect(server.url))
        me = rig.register()
        match = me.create(seats=ME)
        streams = [Stream(me, f"{match}/events?after=3") for _ in range(5)]
        wait_for(rig.service.hub.listening.is_set, "the subscription")
        assert rig.redis.client_kill_filter(_type="pubsub") == 1
        move_elsewhere(rig, match)
        assert [stream.take(1)[0]["version"] for stream in streams] == [4] * 5

        server.kill()
        with ThreadPoolExecutor() as pool:
            heard = pool.submit(streams[0].take, 1)
            me.get(match, expect=503)
            server.start()
            move_elsewhere(rig, match)
            assert heard.result(60)[0]["version"] == 5


def test_a_reader_that_stops_reading_is_cut_off(tmp_path):
    env = {
        "CARDHOCKEY_SLOW_READER_SECONDS": "0.2",
        "CARDHOCKEY_HEARTBEAT_SECONDS": "0.000001",
        "CARDHOCKEY_MAX_STREAMS": "1",
    }
    with (
        RedisServer(tmp_path) as store,
        api(tmp_path, store.url, env=env) as front,
        socket.socket() as reader,
    ):
        token = front.http.post("/v1/players", json={"name": "Slow"}).json()["token"]
        match = front.http.post(
            "/v1/matches", headers={"Authorization": f"Bearer {token}"}
        ).headers["Location"]
        reader.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1)
        reader.connect(("127.0.0.1", httpx.URL(front.url).port))
        reader.sendall(
            f"GET {match}/events HTTP/1.1\r\nHost: x\r\nAccept: text/event-stream\r\n\r\n".encode()
        )
        assert reader.recv(12) == b"HTTP/1.1 200"
        wait_for(
            lambda: front.http.get(f"{match}/events?after=3&wait=0.01").is_success,
            "its place to be free",
        )
        assert "Traceback" not in front.output


def test_a_token_revoked_just_as_its_stream_opens_gets_no_stream(rig, me, monkeypatch):
    match, follow = me.create(), rig.service.hub.add

    def revoked_first(*topics):
        rig.service.players.delete(me.id)
        return follow(*topics)

    monkeypatch.setattr(rig.service.hub, "add", revoked_first)
    assert me.send("GET", f"{match}/events", headers=SSE).status_code == 401


def test_a_process_hears_only_of_the_matches_that_its_own_clients_follow(rig, me, monkeypatch):
    followed, other = me.create(seats=ME), me.create(seats=ME)
    channel, heard = f"{rig.config.key_prefix}:notices:0:match:{id_of(followed)}", []
    handle = rig.service.hub._handle
    monkeypatch.setattr(rig.service.hub, "_handle", lambda r: heard.append(str(r)) or handle(r))
    stream = Stream(me, f"{followed}/events?after=3")
    wait_for(lambda: rig.redis.pubsub_numsub(channel)[0][1], "the subscription")
    move_elsewhere(rig, other)
    move_elsewhere(rig, followed)
    wait_for(lambda: any("message" in each and channel in each for each in heard), "the notice")
    assert not any(id_of(other) in each or "turns" in each for each in heard)

    stream.response.close()
    rig.time += LINGER_MS
    wait_for(lambda: not rig.redis.pubsub_numsub(channel)[0][1], "the subscription to end")


def test_a_move_made_before_the_subscription_begins_is_not_missed(rig, me, monkeypatch):
    match, hub, held = me.create(seats=ME), rig.service.hub, []
    wait_for(hub.listening.is_set, "the connection")
    monkeypatch.setattr(hub, "_send", lambda *command: held.append(command))
    stream = Stream(me, f"{match}/events?after=3")
    move_elsewhere(rig, match)
    monkeypatch.undo()
    with hub._lock:
        hub._send(*held[0])
    assert stream.take(1)[0]["version"] == 4


def test_a_process_publishes_its_own_move_only_if_another_listens(make_rig, shared_redis):
    def published():
        return rig.redis.info("commandstats").get("cmdstat_publish", {"calls": 0})["calls"]

    rig = make_rig(connect(shared_redis.url))
    me = rig.register()
    match = me.create(seats=ME)
    channel = f"{rig.service.hub.prefix}match:{id_of(match)}"
    stream = Stream(me, f"{match}/events?after=3")
    wait_for(lambda: rig.redis.pubsub_numsub(channel)[0][1], "the subscription")
    before = published()
    me.move(match)
    assert (stream.take(1)[0]["version"], published()) == (4, before)
    with rig.redis.pubsub() as other:
        other.subscribe(channel)
        assert other.get_message(timeout=60)["type"] == "subscribe"
        me.move(match)
        assert (stream.take(1)[0]["version"], published()) == (5, before + 1)


@pytest.mark.parametrize("is_late", [False, True])
def test_followers_hear_of_a_move_whose_reply_was_lost(rig, me, monkeypatch, is_late):
    match, db, hub, held = me.create(seats=ME), rig.service.db, rig.service.hub, []
    stream = Stream(me, f"{match}/events?after=3")
    channel = f"{hub.prefix}match:{id_of(match)}"
    wait_for(lambda: rig.redis.pubsub_numsub(channel)[0][1], "the subscription")
    send, mark = db._call_alone, hub.mark

    def lose(*command):
        held.append(command) if is_late else send(*command)
        raise redis.TimeoutError

    monkeypatch.setattr(db, "_call_alone", lose)
    me.move(match, expect=503)
    if is_late:
        wait_for(lambda: hub.mark != mark and hub.listening.is_set(), "a new subscription")
        send(*held[0])
    assert stream.take(1)[0]["version"] == 4


@pytest.mark.parametrize(
    ("versions", "kept"), [([4, 5], 5), ([5, 4], 5), ([None, 4], None), ([4, None], None)]
)
def test_news_that_waits_is_never_replaced_by_less(versions, kept):
    def state_at(version):
        return version and SimpleNamespace(last=SimpleNamespace(version=version))

    inbox = Inbox(None, lambda: None)
    for version in versions:
        inbox.wake("topic", News("id", state_at(version)))
    assert inbox.heard == {"topic": News("id", state_at(kept))}


@pytest.mark.parametrize("is_busy", [False, True])
def test_the_next_player_hears_first_and_the_others_soon(monkeypatch, is_busy):
    may_go_on, roused, cpu = threading.Event(), [], count(step=int(is_busy))
    clock = SimpleNamespace(
        monotonic=count(step=0.01).__next__,
        process_time=cpu.__next__,
        sleep=lambda _: may_go_on.wait(60),
    )
    monkeypatch.setattr("cardhockey.news.time", clock)
    inboxes = [Inbox(player, partial(roused.append, player)) for player in ("ann", "bob", None)]
    for _ in range(2):
        for inbox in inboxes:
            inbox.wake("topic", News("id", awaited={"bob"}))
    assert roused == ["bob", "bob"]
    may_go_on.set()
    wait_for(lambda: len(roused) == 4, "the others")
    assert roused[2:] == ["ann", None]

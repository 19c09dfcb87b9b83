"""The socket's handshake, its limits, and the ways in which it closes."""

import json
import socket as sockets
import threading

import pytest
from hypothesis import given
from hypothesis import strategies as st
from marshmallow import ValidationError

from cardhockey.accounts.use_cases import feed
from cardhockey.api import app_for, drain
from cardhockey.api.socket.messages import ClientMessage, read_message
from cardhockey.api.socket.outbox import MOST_UNANSWERED, refused
from cardhockey.http.schemas import OneOf
from cardhockey.matches.routes.moves import Move
from cardhockey.matches.use_cases import moves
from cardhockey.store.connection import connect
from tests.processes import RedisServer, wait_for
from tests.rig import ME, User, id_of
from tests.sockets import HANDSHAKE, SOCKET, Socket, first_move


def refusal(user, query="", expect=401):
    with sockets.socket() as unused:
        environ = {"gunicorn.socket": unused}
        return user.get(SOCKET + query, headers=HANDSHAKE, environ_base=environ, expect=expect)


def places(rig):
    return rig.app.extensions["cardhockey"].throttle.streams


def test_what_is_no_handshake_is_told_so_before_a_token_is_asked_for(rig, me):
    assert "Upgrade" in rig.anyone.get(SOCKET, expect=426)["detail"]
    old = HANDSHAKE | {"Sec-WebSocket-Version": "8"}
    assert "Sec-WebSocket-Version" in me.get(SOCKET, headers=old, expect=426)["detail"]
    assert "gunicorn" in me.get(SOCKET, headers=HANDSHAKE, expect=426)["detail"]
    assert SOCKET in me.get("/v1/me/turns", headers=HANDSHAKE, expect=404)["detail"]
    refusal(rig.anyone)
    refusal(me, "?after=yesterday", "invalid")


def test_a_ticket_opens_one_socket_and_nothing_else(rig, me):
    match, ticket = me.create(seats=ME), me.post("/v1/me/tickets", expect=201)
    rig.anyone.get(f"{match}/events?ticket={ticket['ticket']}", expect=401)
    User(rig, ticket["ticket"]).get("/v1/me/turns", expect=401)
    with Socket(rig.anyone, ticket["url"].removeprefix(SOCKET)) as socket:
        socket.play(socket.turn())
    refusal(rig.anyone, f"?ticket={ticket['ticket']}")
    refusal(rig.anyone, f"?ticket={me.post(f'{match}/tickets', expect=201)['ticket']}")


def test_a_bad_message_is_refused_by_its_cause_and_the_socket_stays_open(rig, me):
    with Socket(me) as socket:
        for data, id_, cause in [
            (b"", None, "nothing in it"),
            (b'{"type": "move", "id": 1', None, "stops short"),
            (b"[]", None, "JSON object"),
            (b"[" * 5000, None, "nested"),
            (b'{"id": "a"}', "a", "choose one of move, follow"),
            (b'{"type": "ping", "id": {}}', None, "id"),
            (b'{"type": "ping", "id": 2, "colour": 1}', 2, "colour"),
            (b'{"type": "move", "id": 3, "match_id": "m", "move": "AH"}', 3, "move"),
            (b'{"type": "follow", "id": 4}', 4, "tournament_id"),
        ]:
            socket.protocol.send_text(data)
            socket.flush()
            assert cause in socket.take("refused", id=id_)["problem"]["detail"]
        socket.protocol.send_binary(b'{"type": "ping"}')
        socket.protocol.send_text(b'{"type": " PING", ', fin=False)
        socket.protocol.send_ping(b"between the fragments")
        socket.protocol.send_continuation(b'"id": "in two"}', fin=True)
        socket.flush()
        assert "binary" in socket.take("refused")["problem"]["detail"]
        socket.take("accepted", id="in two")


WORDS = [
    "type",
    "id",
    "match_id",
    "tournament_id",
    "ladder_id",
    "move",
    "after",
    "key",
    "card",
    "cards",
    "version",
    "seat",
]
VALUES = st.recursive(
    st.sampled_from(["move", "follow", "unfollow", "ping", "play", "clean_ice", "AH", None, True])
    | st.integers()
    | st.floats()
    | st.text(max_size=3),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(WORDS), inner),
    max_leaves=8,
)
KINDS = st.sampled_from(["move", "follow", "unfollow", "ping"])
DOCUMENTS = st.fixed_dictionaries(
    {"type": KINDS, "match_id": st.just("m")}, optional=dict.fromkeys(["id", "move"], VALUES)
)


@given(st.binary() | (VALUES | DOCUMENTS).map(lambda each: json.dumps(each).encode()))
def test_any_bytes_are_read_as_an_order_or_as_the_clients_fault(data):
    message = read_message(data)
    if message.refusal:
        assert refused(message.id, message.refusal).problem.status in (400, 422)
    else:
        assert json.loads(data).get("id") == message.id


SENT = {
    "type": "play",
    "card": "10h",
    "version": 3,
    "seat": 1.0,
    "size": 5,
    "cards": ["ah"],
    "id": "a",
    "match_id": "m",
    "tournament_id": "t",
    "ladder_id": "l",
    "move": {},
    "key": "k",
    "after": 1,
}


@pytest.mark.parametrize("shape", [Move, ClientMessage], ids=lambda shape: shape.name)
def test_the_quick_way_of_reading_agrees_with_the_schemas(shape):
    def outcome(load, data):
        try:
            return repr(load(shape, data))  # an idempotency key's digest depends on the order
        except ValidationError as error:
            return error.messages

    for tag, schema in shape.options.items():
        whole = {name: SENT[name] for name in reversed(schema.fields)} | {"type": tag}
        assert isinstance(outcome(OneOf.load_by_schema, whole), str)
        for name in (*whole, "colour"):
            changed = [whole | {name: value} for value in (1, True, 1.0, "1", None, -1, [], {})]
            for data in (whole, {k: v for k, v in whole.items() if k != name}, *changed):
                assert outcome(type(shape).load, data) == outcome(OneOf.load_by_schema, data)


@pytest.mark.parametrize(
    ("frame", "code"),
    [
        (b"\x81\x02{}", 1002),
        (b"\x81\xff" + (65_537).to_bytes(8), 1009),
        (b'\x81\x83\0\0\0\0"\xff"', 1007),
        (b"\x01\x81\0\0\0\0\xc3\x80\x81\0\0\0\0(", 1007),
    ],
    ids=["unmasked", "too large", "not UTF-8", "not UTF-8, in fragments"],
)
def test_a_broken_frame_closes_the_socket_with_its_code(rig, me, frame, code):
    with Socket(me) as socket:
        socket.raw.sendall(frame)
        assert socket.close_code() == code
    assert places(rig) == 0
    assert f'cardhockey_sockets_closed_total{{code="{code}"}} 1' in rig.metrics()


def test_a_character_may_be_split_between_fragments(me):
    with Socket(me) as socket:
        socket.protocol.send_text(b'{"type": "ping", "id": "\xc3', fin=False)
        socket.protocol.send_continuation(b'\xa9"}', fin=True)
        socket.flush()
        assert socket.take("accepted", id="é")


def test_revoking_a_token_closes_its_socket_and_deleting_the_account_closes_all(rig, me):
    made = me.post("/v1/me/tokens", {"name": "Phone"}, expect=201)
    with Socket(User(rig, made["token"])) as phone, Socket(me) as desk:
        me.delete(f"/v1/me/tokens/{made['id']}")
        assert phone.close_code() == 4401
        assert phone.heard[-1]["problem"]["code"] == "unauthorized"
        desk.ask("ping")
        me.delete("/v1/me")
        assert desk.close_code() == 4401


def test_a_token_revoked_at_another_process_closes_its_socket(rig, me):
    made = me.post("/v1/me/tokens", {"name": "Phone"}, expect=201)
    with Socket(User(rig, made["token"])) as phone:
        phone.ask("ping")
        rig.app, first = app_for(rig.another_process()), rig.app
        try:
            me.delete(f"/v1/me/tokens/{made['id']}")
            assert phone.close_code() == 4401
        finally:
            drain(first)


def test_a_cursor_that_is_too_old_is_explained(rig, me):
    me.create(seats=ME)
    me.create(seats=ME)
    cursor = me.get("/v1/me/events")["items"][0]["cursor"]
    rig.time += round((rig.config.feed_days + 1) * 86_400_000)
    feed.drop_old_notices(rig.service)
    with Socket(me, f"?after={cursor}") as socket:
        assert socket.close_code() == 4410
        assert socket.heard[-1]["problem"]["code"] == "cursor_expired"


def test_stopping_answers_the_move_in_hand_and_then_closes(rig, me, monkeypatch):
    me.create(seats=ME)
    submit = moves.submit_move
    monkeypatch.setattr(moves, "submit_move", lambda *args: drain(rig.app) or submit(*args))
    with Socket(me) as socket, Socket(rig.register()) as idle:
        socket.play(socket.turn())
        assert (socket.close_code(), idle.close_code()) == (1001, 1001)
    refusal(me, expect=503)


def test_a_client_that_answers_no_ping_is_closed(make_rig):
    rig = make_rig(heartbeat_seconds=0.02, slow_reader_seconds=0.05)
    with Socket(rig.register()) as socket:
        assert (socket.close_code(), socket.pings) == (4408, 3)


def test_a_client_that_never_hangs_up_after_a_close_is_cut_off(make_rig):
    rig = make_rig(heartbeat_seconds=0.02)
    with Socket(rig.register()) as socket:
        socket.raw.sendall(b"\x81\x02{}")
        wait_for(lambda: places(rig) == 0, "its place to be free")


def test_a_message_that_waits_holds_up_no_other_socket_and_loses_no_later_one(rig, me, monkeypatch):
    me.create(seats=ME)
    submit, released = moves.submit_move, threading.Event()
    monkeypatch.setattr(moves, "submit_move", lambda *args: released.wait(60) and submit(*args))
    with Socket(me) as held, Socket(rig.register()) as other:
        move = held.send("move", **first_move(held.turn()))
        later = [f"{number:0128}" for number in range(100)]
        for id_ in later:
            held.protocol.send_text(json.dumps({"type": "ping", "id": id_}).encode())
        held.flush()  # at once, since many small writes would fill a socket that is not read
        other.ask("ping")
        released.set()
        assert held.answer(move)["type"] == "accepted"
        held.answer(later[-1])
        assert [each["id"] for each in held.of("accepted") if each["id"] != move] == later


def test_a_client_that_answers_pings_stays(make_rig):
    rig = make_rig(heartbeat_seconds=0.05, slow_reader_seconds=1)
    with Socket(rig.register()) as socket:
        while socket.pings < 25:
            socket.read()
            socket.flush()
        socket.ask("ping")


def test_a_message_may_be_as_large_as_a_body_but_no_larger_in_fragments(rig, me):
    largest = b'{"type": "ping", "id": 1}'.ljust(rig.config.max_body_bytes)
    with Socket(me) as socket:
        socket.protocol.send_text(largest)
        socket.flush()
        socket.take("accepted", id=1)
        socket.protocol.send_text(largest, fin=False)
        socket.protocol.send_continuation(b" ", fin=True)
        socket.flush()
        assert socket.close_code() == 1009


def test_a_client_that_reads_nothing_is_read_no_further_and_is_cut_off(make_rig):
    rig = make_rig(heartbeat_seconds=0.2, slow_reader_seconds=0.2)
    me, served = rig.register(), []
    with Socket(me) as socket:
        rig.app.extensions["cardhockey"].observers.append(lambda *seen: served.append(seen))
        socket.theirs.setsockopt(sockets.SOL_SOCKET, sockets.SO_SNDBUF, 1)
        for _ in range(3_000):
            socket.protocol.send_text(b'{"type": "ping", "id": "%b"}' % (b"x" * 100))
        with pytest.raises(BrokenPipeError):
            socket.flush()
        wait_for(lambda: places(rig) == 0, "its place to be free")
    assert len(served) < 2 * MOST_UNANSWERED


def test_sockets_and_follows_hold_the_places_of_streams(make_rig):
    rig = make_rig(max_streams_per_player=2)
    me, host = rig.register(), rig.register()
    own, first, second = (id_of(user.create()) for user in (me, host, host))
    with Socket(me) as socket:
        for match in (first, first, own):
            socket.ask("follow", match_id=match)
        socket.ask("follow", "limit_reached", match_id=second)
        refusal(me, expect="limit_reached")
        host.resign(f"/v1/matches/{first}")
        wait_for(lambda: places(rig) == 1, "the match's end to free its place")
        socket.ask("follow", match_id=second)
    assert places(rig) == 0
    assert not any(rig.service.hub._followers.values())


def test_the_rate_limit_counts_everything_but_a_legal_move(make_rig):
    rig = make_rig(requests_per_minute=4)
    me = rig.register()
    me.create(seats=ME)
    with Socket(me) as socket:
        view = socket.turn()
        socket.ask("ping")
        socket.ask("move", "invalid", match_id=view["id"], move={})
        assert socket.ask("ping", "rate_limited")["retry_after"] >= 1
        socket.ask("move", "rate_limited", match_id="nothing", move={"type": "resign"})
        socket.play(view)
        socket.play(view, expect="rate_limited")


def test_a_fault_of_ours_is_answered_and_logged(rig, me, monkeypatch, caplog):
    me.create(seats=ME)
    monkeypatch.setattr(moves, "move_meant", lambda *_: 1 / 0)
    with Socket(me) as socket:
        socket.play(socket.turn(), expect="internal_error")
        socket.ask("ping")
    assert "ZeroDivisionError" in caplog.text


def test_the_socket_outlasts_redis_and_catches_up(make_rig, tmp_path):
    with RedisServer(tmp_path) as server:
        rig = make_rig(connect(server.url))
        me = rig.register()
        match = me.create(seats=ME)
        with Socket(me) as socket:
            view = socket.turn()
            server.kill()
            assert socket.play(view, expect="unavailable")["retry_after"] == 1
            server.start()
            wait_for(
                lambda: "problem" not in socket.answer(socket.send("move", **first_move(view)))
            )
            later = me.create(seats=ME)
            turns = {(each["id"], each["version"]) for each in (socket.turn(), socket.turn())}
            assert turns == {(id_of(match), 4), (id_of(later), 3)}
            assert socket.events(id_of(match)) == me.events(match)[3:]

"""`client.socket()` gives the same messages over a WebSocket as where none gets through."""

import httpx
import pytest

from benchmarks.faults.relay import Relay
from cardhockey.client import (
    ApiError,
    Client,
    ClientError,
    Connected,
    MatchEvents,
    Notice,
    TournamentEvents,
    Turn,
    Unreachable,
)
from cardhockey.engine import Play
from tests.client.playing import ALL_MINE, Proxy, resigned, strips_upgrade
from tests.processes import PATIENCE


def hangs_up(request):
    raise httpx.ReadError("reset")


def answers(status):
    return lambda request: httpx.Response(status, text="<h1>A proxy's own page</h1>")


def receive(socket, kind):
    while not isinstance(message := socket.receive(PATIENCE), kind):
        assert message is not None
    return message


@pytest.fixture(params=[None, strips_upgrade], ids=["websocket", "polling"])
def either(request, connect):
    return connect(transport=Proxy(request.param))


def test_matches_are_played_with_no_request_but_the_handshake(connect):
    client, ended = connect(transport=(proxy := Proxy())), []
    with client.socket() as socket:
        # In a pub match of one's own, the turn to deal follows one's own turn to clean.
        made = [client.matches.create(seats=ALL_MINE, ruleset=each) for each in ("classic", "pub")]
        while len(ended) < len(made):
            match receive(socket, Turn | Notice):
                case Turn(match) if match.view.period == 1:
                    assert socket.move(match, match.view_to_move().legal_moves[0]) > match.version
                case Turn(match):
                    client.matches.resign(match.id, seat=0)
                case Notice(kind="match_ended", match_id=match_id):
                    ended.append(match_id)
    assert sorted(ended) == sorted(match.id for match in made)
    assert proxy.requests == {"players": 1, "events": 1, "socket": 1, "matches": 2, "moves": 2}


@pytest.mark.parametrize(
    "handshake", [strips_upgrade, hangs_up, answers(200), answers(403), answers(502)]
)
def test_where_it_is_blocked_it_polls(connect, handshake):
    client = connect(transport=Proxy(handshake))
    with client.socket() as socket:
        assert socket.receive(PATIENCE) == Connected(polling=True)
        match = client.matches.create(seats=ALL_MINE)
        for version in range(match.version, match.version + 3):
            turn = receive(socket, Turn).match
            assert turn.version == version
            socket.move(turn, turn.view.legal_moves[0])
        client.matches.resign(match.id, seat=0)
        while receive(socket, Notice).kind != "match_ended":
            pass


@pytest.mark.parametrize("failure", [hangs_up, answers(502)])
def test_a_server_that_is_just_coming_up_is_not_taken_for_a_block(connect, failure):
    failures = [failure]
    client = connect(transport=Proxy(lambda request: failures and failures.pop()(request)))
    with client.socket() as socket:
        assert socket.receive(PATIENCE) == Connected(polling=False)


def test_it_follows_from_a_version_with_no_gap_or_repeat(connect, either):
    host = connect()
    match = host.matches.create(seats=ALL_MINE)
    cup = host.tournaments.create(registration="open")
    with either.socket() as socket:
        socket.follow_match(match.id, after=1)
        host.matches.resign(host.move(match, match.view.legal_moves[0]).id, seat=0)
        expected, entries = host.matches.events(match.id, after=1), []
        while len(entries) < len(expected):
            entries += receive(socket, MatchEvents).entries
        assert [(e.version, e.event.type) for e in entries] == [
            (e.version, e.event.type) for e in expected
        ]
        assert not any(entries[1].event.hands)

        socket.follow_tournament(cup.id, after=cup.version)
        host.tournaments.cancel(cup.id)
        assert receive(socket, TournamentEvents).events[0]["type"] == "tournament_cancelled"


def test_after_unfollow_no_more_events_come(either):
    left, kept = (either.matches.create(seats=ALL_MINE) for _ in range(2))
    with either.socket() as socket:
        for match in left, kept:
            socket.follow_match(match.id, after=match.version)
        socket.unfollow(left.id)
        for match in left, kept:
            either.matches.resign(match.id, seat=0)
        assert receive(socket, MatchEvents).match_id == kept.id


def test_a_refusal_is_raised_as_the_routes_is_and_the_socket_goes_on(either):
    match = either.matches.create(seats=ALL_MINE)
    with either.socket() as socket:
        turn = receive(socket, Turn).match
        with pytest.raises(ApiError) as refused:
            socket.move(turn, Play(2, turn.view.hands[0][0]))
        assert (refused.value.status, refused.value.code) == (422, "card_not_in_hand")
        with pytest.raises(ApiError, match="No match has that id"):
            socket.follow_match("a" * 20)
        assert socket.move(turn, turn.view.legal_moves[0]) == match.version + 1


def test_notices_resume_from_a_cursor(either):
    first, second = resigned(either), resigned(either)
    started, ended, *rest = either.feed.read()
    assert (started.kind, ended.kind, ended.match_id) == ("match_started", "match_ended", first.id)
    assert [notice.match_id for notice in rest] == [second.id] * 2
    with either.socket(after=ended.cursor) as socket:
        assert [receive(socket, Notice) for _ in rest] == rest


def test_the_feed_is_followed_from_the_moment_of_asking(client):
    resigned(client)
    notices = client.feed.follow("now")
    match = resigned(client)
    started = next(notices)
    assert (started.kind, started.match_id, started.ladder_id) == ("match_started", match.id, None)
    assert next(client.feed.follow(started.cursor)) == next(notices)
    assert list(client.feed.read(client.feed.cursor())) == []


def test_a_cursor_that_the_feed_does_not_hold_is_an_error(either):
    with either.socket(after="999999999999999") as socket, pytest.raises(ApiError) as refused:
        receive(socket, Notice)
    assert refused.value.code == "cursor_expired"


def test_a_revoked_token_ends_it(connect, client):
    spare = client.request("POST", "/v1/me/tokens", json={"name": "Spare"})
    with connect(spare["token"]).socket() as socket:
        receive(socket, Connected)
        client.request("DELETE", f"/v1/me/tokens/{spare['id']}")
        with pytest.raises(ApiError) as refused:
            receive(socket, Turn)
    assert refused.value.status == 401


def test_closing_ends_the_iteration_and_refuses_moves(client):
    match = client.matches.create(seats=ALL_MINE)
    with client.socket() as socket:
        receive(socket, Connected)
    assert list(socket) == []
    with pytest.raises(ClientError, match="closed"):
        socket.move(match, match.view.legal_moves[0])


def test_when_answers_are_lost_each_move_is_made_once_and_each_event_comes_once(service, client):
    match, entries, versions = client.matches.create(seats=ALL_MINE), [], []
    with (
        Relay(httpx.URL(service.url).port) as relay,
        Client(f"127.0.0.1:{relay.port}", client.token, timeout=PATIENCE) as relayed,
        relayed.socket() as socket,
    ):
        socket.follow_match(match.id)
        while len(entries) < match.version + 6:
            match socket.receive(PATIENCE):
                case Turn(turn) if len(versions) < 6:
                    relay.lose_replies()
                    versions.append(socket.move(turn, turn.view.legal_moves[0]))
                case MatchEvents(entries=more):
                    entries += more
                case other:
                    assert other not in (None, Connected(polling=True))
    assert versions == list(range(match.version + 1, match.version + 7))
    assert entries == client.matches.events(match.id)


def test_it_gives_up_on_a_server_that_stays_away(service, client):
    with Relay(httpx.URL(service.url).port) as relay:
        relayed = Client(f"127.0.0.1:{relay.port}", client.token, patience=0.2, timeout=PATIENCE)
        socket = relayed.socket()
        receive(socket, Connected)
    with relayed, pytest.raises(Unreachable):
        receive(socket, Turn)

"""HTTP as the real server speaks it, read with the standard library's reader."""

import json
import select
import signal
import socket
import sys
from collections import Counter
from contextlib import ExitStack, closing, suppress
from http.client import HTTPResponse, IncompleteRead
from pathlib import Path

import pytest

from cardhockey.server import ServerError, http_server
from cardhockey.server.addresses import listening
from tests.processes import RedisServer, Service, api, environment, wait_for
from tests.server.playing import Player

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def store(tmp_path_factory):
    with RedisServer(tmp_path_factory.mktemp("redis")) as store:
        yield store


@pytest.fixture(scope="module")
def server(tmp_path_factory, store):
    folder = tmp_path_factory.mktemp("http")
    command = [sys.executable, "-P", Path(__file__).with_name("echo_server.py"), folder / "ready"]
    with Service(folder, command, environment({"REDIS_URL": store.url})) as server:
        server.wait_for((folder / "ready").exists, "loading the API")
        yield server


class Wire:
    def __init__(self, server):
        self.server, self.logged_before = server, len(server.output)
        self.socket = socket.create_connection(("127.0.0.1", server.http.base_url.port), 60)
        self.file = self.socket.makefile("rb")

    @property
    def log(self):
        """What has been logged since it connected, less the usual line for each request."""
        lines = self.server.output[self.logged_before :].splitlines()
        return "\n".join(line for line in lines if " info cardhockey.api " not in line)

    def close(self):
        self.file.close()
        self.socket.close()

    def send(self, line, *headers, body=b""):
        self.socket.sendall("\r\n".join([line, "Host: x", *headers, "", ""]).encode() + body)

    def reply(self, method="GET"):
        reply = HTTPResponse(self.socket, method=method)
        reply.fp.close()
        reply.fp, reply._close_conn = self.file, lambda: setattr(reply, "fp", None)
        reply.begin()
        return reply

    def is_closed(self):
        return self.file.read() == b""

    def still_answers(self):
        self.send("GET /echo/again HTTP/1.1")
        return json.load(self.reply())["path"] == "again"


@pytest.fixture
def wire(server):
    with closing(Wire(server)) as wire:
        yield wire


def test_a_request_reaches_the_application_whole(wire):
    headers = ("Accept: a", "accept: b", "Content-Type: text/x", "Transfer-Encoding: chunked")
    wire.send("POST /echo/Zo%C3%AB?q=1 HTTP/1.1", *headers, body=b"2\r\nTH\r\n0\r\n\r\n")
    reply = wire.reply()
    assert reply.headers["Date"].endswith("GMT")
    assert json.load(reply) == {
        "path": "Zoë",
        "query": {"q": "1"},
        "body": "TH",
        "accept": "a,b",
        "type": "text/x",
        "from": "127.0.0.1",
    }


def test_a_url_that_is_not_encoded_is_refused(wire):
    wire.send("GET /echo/Zoë HTTP/1.1")
    reply = wire.reply()
    assert (reply.status, b"Invalid Request Line" in reply.read()) == (400, True)
    assert wire.is_closed()


def test_a_header_spelt_with_an_underscore_cannot_pass_for_another(wire):
    wire.send("GET /echo/a HTTP/1.1", "Content_Type: text/x")
    assert json.load(wire.reply())["type"] is None


def test_an_offer_to_upgrade_is_ignored_and_its_body_read(wire):
    offer = ("Connection: Upgrade, HTTP2-Settings", "Upgrade: h2c", "HTTP2-Settings: AAEAAEAA")
    wire.send("POST /echo/a HTTP/1.1", *offer, "Content-Length: 2", body=b"TH")
    assert json.load(wire.reply())["body"] == "TH"


def test_requests_sent_at_once_are_answered_in_order(wire):
    wire.send("POST /unread HTTP/1.1", "Content-Length: 4", body=b"left")
    wire.send("HEAD /stream HTTP/1.1")
    wire.send("HEAD /large HTTP/1.1")
    wire.send("GET /stream HTTP/1.1")
    wire.send("GET /large HTTP/1.1")
    replies = [wire.reply(method).read() for method in ("POST", "HEAD", "HEAD", "GET", "GET")]
    assert replies == [b"", b"", b"", b"face-off", b"x" * 5_000_000]
    assert wire.still_answers()


@pytest.mark.parametrize(
    "request_",
    [
        ("GET /stream HTTP/1.1", "Connection: close"),
        ("GET /stream HTTP/1.0",),
        ("GET /stream HTTP/1.0", "Connection: keep-alive"),
    ],
)
def test_a_connection_that_cannot_go_on_says_so_and_ends(wire, request_):
    wire.send(*request_)
    reply = wire.reply()
    assert (reply.headers["Connection"], reply.read()) == ("close", b"face-off")
    assert wire.is_closed()


@pytest.mark.parametrize(
    ("framing", "body"),
    [
        ("Content-Length: 30", b""),
        ("Content-Length: 30", b"{}"),
        ("Transfer-Encoding: chunked", b"20\r\n{}"),
        ("Transfer-Encoding: chunked", b"2\r\n{}ch_secret"),
        ("Transfer-Encoding: chunked", b'{"token": "ch_secret"}\r\n'),
        ("Transfer-Encoding: chunked", b"0\r\nAuthorization Bearer ch_secret\r\n\r\n"),
    ],
)
def test_a_body_that_is_cut_off_or_malformed_is_refused_and_not_logged(wire, framing, body):
    wire.send("POST /echo/a HTTP/1.1", framing, body=body)
    wire.socket.shutdown(socket.SHUT_WR)
    reply = wire.reply()
    assert (reply.status, json.load(reply)["code"]) == (400, "unreadable")
    assert wire.is_closed()
    assert not wire.log


def test_a_move_that_is_cut_off_is_not_made(server):
    ada = Player(server.http)
    match = ada.create(seats=["me"] * 4)
    view = ada.get(match).json()
    body = json.dumps(view["legal_moves"][0]).encode()
    headers = (f"Authorization: Bearer {ada.token}", f"Content-Length: {len(body) + 1}")
    with closing(Wire(server)) as wire:
        wire.send(f"POST {match}/moves HTTP/1.1", *headers, body=body)
        wire.socket.shutdown(socket.SHUT_WR)
        assert wire.reply().status == 400
    assert ada.get(match).json()["version"] == view["version"]


def test_a_body_that_stalls_is_refused(wire):
    wire.send("POST /echo/a HTTP/1.1", "Content-Length: 30", body=b"{")
    reply = wire.reply()
    assert (reply.status, json.load(reply)["code"]) == (400, "unreadable")
    assert wire.is_closed()


def test_a_large_body_that_only_trickles_is_refused(wire):
    wire.send("POST /echo/a HTTP/1.1", "Transfer-Encoding: chunked")
    while not select.select([wire.socket], [], [], 0.2)[0]:
        wire.socket.sendall(b"1\r\nx\r\n")
    assert wire.reply().status == 400  # and not the 413 that a hundred bytes would get


def test_a_reader_that_stalls_loses_its_place(wire):
    wire.send("GET /large?size=30000000 HTTP/1.1")
    wait_for(lambda: "An answer was cut short: TimeoutError" in wire.log)
    with pytest.raises(IncompleteRead):
        wire.reply().read()
    assert "Traceback" not in wire.log


def test_a_malformed_body_that_nobody_read_gets_no_second_reply(wire):
    wire.send("POST /unread HTTP/1.1", "Transfer-Encoding: chunked", body=b"zz\r\n")
    assert wire.reply().status == 204
    assert wire.is_closed()
    assert not wire.log


def test_a_client_that_sends_all_before_it_reads_gets_its_last_reply(wire):
    body = b"x" * 5_000_000
    wire.send(
        "POST /unread HTTP/1.1", "Connection: close", f"Content-Length: {len(body)}", body=body
    )
    assert wire.reply().status == 204
    assert wire.is_closed()


def test_a_client_that_never_ends_an_unread_body_loses_its_place(wire):
    def keep_sending():
        while True:
            wire.socket.sendall(b"x" * 1000)

    wire.send("POST /unread HTTP/1.1", f"Content-Length: {10**15}")
    assert wire.reply().status == 204
    with pytest.raises(ConnectionError):
        keep_sending()


def test_a_stream_that_fails_is_seen_to_be_cut_off(wire):
    wire.send("GET /stream?fail=bug&ticket=SECRET HTTP/1.1")
    with pytest.raises(IncompleteRead):
        wire.reply().read()
    assert "on purpose" in wire.log
    assert "SECRET" not in wire.server.output


def test_redis_going_away_in_mid_stream_logs_no_traceback(wire):
    wire.send("GET /stream?fail=redis HTTP/1.1")
    with pytest.raises(IncompleteRead):
        wire.reply().read()
    [line] = wire.log.splitlines()
    assert "An answer was cut short: RedisError" in line


def test_redis_going_away_before_a_stream_begins_is_a_problem(wire):
    wire.send("GET /stream?fail=redis&early HTTP/1.1")
    reply = wire.reply()
    assert (reply.status, json.load(reply)["code"]) == (503, "unavailable")


def test_an_idle_connection_is_hung_up_and_nothing_is_said_or_logged(wire):
    assert wire.still_answers()
    assert wire.still_answers()
    wire.socket.sendall(b"GET /echo/never-fin")
    assert wire.is_closed()
    assert not wire.log


def test_nginx_is_the_first_to_hang_up_an_idle_connection():
    assert 60 < http_server.KEEP_ALIVE_SECONDS < http_server.STALLED_SECONDS


def test_a_stop_answers_what_is_in_hand_and_waits_for_no_idle_connection(tmp_path, store):
    with api(tmp_path, store.url) as front, ExitStack() as stack:
        silent, polling, sending = (stack.enter_context(closing(Wire(front))) for _ in range(3))
        match = Player(front.http).create(seats=["open"] * 4)
        polling.send(f"GET {match}/events?after=1&wait=60 HTTP/1.1", "Expect: 100-continue")
        sending.send("POST /v1/players HTTP/1.1", "Expect: 100-continue", "Content-Length: 15")
        for each in (polling, sending):
            assert b"100 Continue" in each.socket.recv(4096)

        front.popen.send_signal(signal.SIGTERM)

        assert json.load(polling.reply())["events"] == []
        polling.send("GET /healthz HTTP/1.1")
        assert polling.reply().headers["Connection"] == "close"
        sending.socket.sendall(b'{"name": "Bea"}')
        assert sending.reply().status == 201
        assert front.popen.wait(7) == 0, "gunicorn would stop by itself after 8 s"
        assert silent.is_closed()
        assert not silent.log


def test_a_port_is_not_shared_with_another_service():
    with (
        listening("127.0.0.1", 0, 2) as ours,
        pytest.raises(ServerError, match="the port is in use"),
        listening("127.0.0.1", ours[0].getsockname()[1], 2),
    ):
        pass


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux spreads connections")
def test_every_process_gets_a_share_of_the_connections():
    with listening("127.0.0.1", 0, 3) as listeners:
        for _ in range(300):
            socket.create_connection(listeners[0].getsockname()).close()
        shares = Counter()
        for listener in listeners:
            listener.setblocking(False)
            with suppress(BlockingIOError):
                while True:
                    listener.accept()[0].close()
                    shares[listener] += 1
    assert (len(shares), shares.total()) == (3, 300)
    assert min(shares.values()) > 40

"""The writing of replies, with a small application and the standard library's reader."""

import json
import socket
import threading
from http.client import HTTPResponse, IncompleteRead

import gevent.socket
import pytest
from flask import Flask, Response, request
from gunicorn.config import Config

from cardhockey.server import http_connection
from cardhockey.server.http_connection import Connections
from tests.processes import wait_for

app = Flask(__name__)


@app.route("/echo/<path:rest>", methods=["GET", "POST"])
def echo(rest):
    return {
        "path": rest,
        "query": request.args.to_dict(),
        "body": request.get_data(as_text=True),
        "accept": request.headers.get("Accept"),
        "type": request.content_type,
        "from": request.remote_addr,
    }


@app.post("/unread")
def unread():
    return "", 204


@app.get("/large")
def large():
    return b"x" * 5_000_000


@app.get("/stream")
def stream():
    def pieces():
        yield from (b"face", b"", b"-off")
        if "fail" in request_args:
            raise KeyError("on purpose")

    request_args = request.args
    return Response(pieces())


class Wire:
    def __init__(self):
        self.connections = Connections(app, Config(), ("127.0.0.1", 80))
        self.socket, served = socket.socketpair()
        self.socket.settimeout(60)
        self.file = self.socket.makefile("rb")
        self.serving = threading.Thread(target=self.connections.serve, args=(served, ("::1", 5)))
        self.serving.start()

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
def wire():
    wire = Wire()
    yield wire
    wire.file.close()
    wire.socket.close()
    wire.serving.join()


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
        "from": "::1",
    }


def test_a_url_that_is_not_encoded_gets_advice(wire):
    wire.send("GET /echo/Zoë HTTP/1.1")
    reply = wire.reply()
    assert (reply.status, "percent-encode" in json.load(reply)["detail"]) == (400, True)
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
def test_a_body_that_is_cut_off_or_malformed_is_refused_and_not_logged(wire, caplog, framing, body):
    wire.send("POST /echo/a HTTP/1.1", framing, body=body)
    wire.socket.shutdown(socket.SHUT_WR)
    reply = wire.reply()
    assert (reply.status, reply.headers["Connection"]) == (400, "close")
    reply.read()
    assert wire.is_closed()
    assert not caplog.text


def test_a_body_that_stalls_is_refused(wire, monkeypatch):
    monkeypatch.setattr(http_connection, "_STALLED_SECONDS", 0.05)
    wire.send("POST /echo/a HTTP/1.1", "Content-Length: 30", body=b"{")
    assert wire.reply().status == 400


def test_a_malformed_body_that_nobody_read_gets_no_second_reply(wire, caplog):
    wire.send("POST /unread HTTP/1.1", "Transfer-Encoding: chunked", body=b"zz\r\n")
    assert wire.reply().status == 204
    assert wire.is_closed()
    assert not caplog.text


def test_a_client_that_sends_all_before_it_reads_gets_its_last_reply(wire):
    body = b"x" * 5_000_000
    wire.send(
        "POST /unread HTTP/1.1", "Connection: close", f"Content-Length: {len(body)}", body=body
    )
    assert wire.reply().status == 204
    assert wire.is_closed()


def test_a_client_that_never_hangs_up_loses_its_place(wire, monkeypatch):
    monkeypatch.setattr(http_connection, "_LINGER_SECONDS", 0.05)
    wire.send("GET /echo/a HTTP/1.0")
    wait_for(lambda: not wire.serving.is_alive())


def test_a_request_that_arrives_just_before_a_hang_up_is_answered():
    connections = Connections(app, Config(), ("127.0.0.1", 80))

    class HungUpOn(socket.socket):
        def recv(self, size):
            connections.hang_up_idle(0)
            return super().recv(size)

    client, served = socket.socketpair()
    with client:
        client.sendall(b"POST /unread HTTP/1.1\r\nHost: x\r\n\r\n")
        connections.serve(HungUpOn(fileno=served.detach()), ("::1", 5))
        assert client.recv(4096).startswith(b"HTTP/1.1 204")


def test_a_stream_that_fails_is_seen_to_be_cut_off(wire, caplog):
    wire.send("GET /stream?fail HTTP/1.1")
    with pytest.raises(IncompleteRead):
        wire.reply().read()
    assert "on purpose" in caplog.text


def test_only_a_connection_idle_for_long_enough_is_hung_up(wire):
    assert wire.still_answers()
    wire.connections.hang_up_idle(3600)
    assert wire.still_answers()
    wire.socket.sendall(b"GET /echo/never-fin")
    wait_for(lambda: wire.connections.hang_up_idle(0) or not wire.serving.is_alive())


def test_hanging_up_under_gevent_says_and_logs_nothing(caplog):
    connections = Connections(app, Config(), ("127.0.0.1", 80))
    client, served = gevent.socket.socketpair()
    serving = gevent.spawn(connections.serve, served, ("::1", 5))
    gevent.idle()
    connections.hang_up_idle(0)
    with client:
        assert client.recv(4096) == b""
    serving.get()
    assert not caplog.text


def test_a_process_that_is_stopping_answers_once_more(wire):
    wire.connections.keep_alive = False
    assert wire.still_answers()
    assert wire.is_closed()

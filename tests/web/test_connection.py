"""The page's one socket, and what it does when a proxy or a network gets in the way."""

import json

import pytest
from playwright.sync_api import expect

from benchmarks.faults.relay import Relay
from tests.processes import wait_for
from tests.web.people import HOST

NOTING_WHAT_IS_SENT = """{
    const send = WebSocket.prototype.send;
    window.sent = [];
    WebSocket.prototype.send = function (message) {
        window.socket = this;
        sent.push(message);
        send.call(this, message);
    };
}"""
CLOSING_AFTER_SENDING = """() => {
    socket.send = (message) => {
        WebSocket.prototype.send.call(socket, message);
        socket.close();
    };
}"""


def refusal(status):
    return b"HTTP/1.1 %d No\r\nContent-Length: 0\r\nConnection: close\r\n\r\n" % status


@pytest.fixture
def proxy(service):
    with Relay(int(service.url.rpartition(":")[2])) as relay:
        yield relay


def through(proxy, visitor, address):
    visitor.url = f"http://{HOST}:{proxy.port}"
    visitor.page.add_init_script(NOTING_WHAT_IS_SENT)
    return visitor.open(address)


def sent(visitor, kind):
    messages = map(json.loads, visitor.page.evaluate("sent"))
    return [message for message in messages if message["type"] == kind]


def forgive_the_network(visitor):
    for text in ("Failed to load resource", "WebSocket connection", "/v1/me/socket"):
        visitor.forgive(text)


@pytest.mark.main
def test_one_socket_carries_everything_and_comes_back_after_a_502(visit, me, rivals, proxy):
    match = me.host(rivals, top="2H 5S 9D KC 3H")
    cup = me.post("/v1/tournaments", registration="open")["id"]
    you, requested = visit("#/nowhere", me), []
    you.page.on("request", lambda request: requested.append(request.url))
    through(proxy, you, f"#/tournament/{cup}")
    rivals.post(f"/v1/tournaments/{cup}/join")
    you.sees("main", "Rival")
    you.open(f"#/match/{match}")
    rivals.play(match, "2H", "5S")
    you.play("9D")
    assert [message["move"]["card"] for message in sent(you, "move")] == ["9D"]
    assert [message.get("tournament_id") for message in sent(you, "unfollow")] == [cup]
    assert not [url for url in requested if url.endswith("/moves")]

    proxy.refusal = lambda _: refusal(502)
    proxy.cut()
    you.sees("#connection", "Reconnecting")
    rivals.play(match, "KC")
    rivals.post("/v1/matches", seats=["me", f"player:{me.id}", "me", "me"])
    follows = len(sent(you, "follow"))
    proxy.refusal = lambda _: None
    you.sees(".display", "Match rank King")
    expect(you.link("Inbox")).to_have_attribute("data-count", "1")
    wait_for(lambda: len(sent(you, "follow")) > follows, "a new socket")
    rivals.play(match, "3H")
    you.sees(".display", "Match rank 3")
    expect(you.find("#connection")).to_be_empty()
    forgive_the_network(you)


def test_where_sockets_are_blocked_everything_works_over_http(visit, me, rivals, proxy):
    proxy.refusal = lambda request: b"/socket" in request and refusal(403)
    match = me.host(rivals, top="2H 5S 9D KC")
    you = through(proxy, visit("#/nowhere", me), "#/inbox")
    rivals.post("/v1/matches", seats=["me", f"player:{me.id}", "me", "me"])
    you.sees("main", "Match with Rival")
    rivals.play(match, "2H", "5S")
    you.follow("Go to match")
    you.play("9D")

    proxy.refusal = lambda _: refusal(503)
    proxy.cut()
    you.sees("#connection", "Reconnecting")
    rivals.play(match, "KC")
    proxy.refusal = lambda request: b"/socket" in request and refusal(403)
    you.sees(".display", "Match rank King")
    expect(you.find("#connection")).to_be_empty()
    assert you.page.evaluate("sent") == []
    forgive_the_network(you)


def test_a_move_whose_socket_breaks_is_sent_again_and_counts_once(visit, me, rivals, proxy):
    match = me.host(rivals, ruleset="pub", top="5H 6S")
    rivals.move(match, type="deal", size=4)
    you = through(proxy, visit("#/nowhere", me), f"#/match/{match}")
    wait_for(lambda: sent(you, "follow"), "the socket")
    you.playable("5H").wait_for()
    you.page.evaluate(CLOSING_AFTER_SENDING)
    with you.page.expect_response("**/moves") as resent:
        you.play("5H")
    assert resent.value.status == 200
    assert [event["card"] for event in me.events(match, "card_played")] == ["5H"]
    expect(you.find("#toasts")).to_be_empty()

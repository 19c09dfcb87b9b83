"""What the client does with answers that a healthy service does not give."""

import json
from datetime import UTC, datetime, timedelta
from email.utils import format_datetime
from types import SimpleNamespace

import httpx
import pytest

from cardhockey.client import ApiError, Client, ClientError, UnknownEvent, Unreachable, errors
from cardhockey.engine.events import TeamResigned

AT = "2026-03-01T19:30:00.000Z"


@pytest.fixture(autouse=True)
def pauses(monkeypatch):
    """The client's sleeps, which move its clock on and take no time."""
    slept = []
    clock = SimpleNamespace(sleep=slept.append, monotonic=lambda: sum(slept))
    monkeypatch.setattr(errors, "time", clock)
    return slept


def answering(*answers, url="http://127.0.0.1:1", token="secret", **options):
    """A client of a mock that gives these answers, the last one for ever, and its requests."""
    requests = []

    def answer(request):
        requests.append(request)
        given = answers[min(len(requests), len(answers)) - 1]
        if isinstance(given, Exception):
            raise given
        return given

    return Client(url, token, transport=httpx.MockTransport(answer), **options), requests


def problem(status, **headers):
    body = {"code": "some_code", "detail": "Some detail."}
    return httpx.Response(status, json=body, headers=headers)


def stream(*versions, ending="\n", **fields):
    events = (
        {"version": n, "at": AT, "type": "team_resigned", "seat": 0} | fields for n in versions
    )
    text = ": heartbeat\n\n" + "".join(f"id: 0\ndata: {json.dumps(event)}\n\n" for event in events)
    return httpx.Response(200, text=text.replace("\n", ending))


OK = httpx.Response(200, json={"ok": True})
END = httpx.Response(204)


def test_every_try_of_a_post_has_the_same_key_and_the_next_post_another():
    gateway = httpx.Response(502, text="<html>")
    client, requests = answering(httpx.ReadTimeout(""), problem(503), gateway, OK)
    assert client.request("POST", "/v1/matches") == {"ok": True}
    client.request("POST", "/v1/matches")
    client.request("POST", "/v1/matches", headers={"idempotency-key": "my own"})
    *tries, second, third = (request.headers["Idempotency-Key"] for request in requests)
    assert tries == [tries[0]] * 4
    assert (second != tries[0], third) == (True, "my own")


@pytest.mark.parametrize("as_date", [False, True])
def test_retry_after_is_obeyed(pauses, as_date):
    moment = format_datetime(datetime.now(UTC) + timedelta(seconds=600), usegmt=True)
    client, _ = answering(
        problem(429, **{"Retry-After": moment if as_date else "600"}), OK, patience=None
    )
    client.request("GET", "/v1/me")
    assert pauses == [pytest.approx(595, abs=5.1)]


def test_a_wait_longer_than_its_patience_is_raised_at_once(pauses):
    client, _ = answering(problem(429, **{"Retry-After": "3600"}))
    with pytest.raises(ApiError) as refused:
        client.me()
    assert (refused.value.retry_after, pauses) == (3600, [])


@pytest.mark.parametrize("status", [401, 404, 409, 422, 500])
def test_a_refusal_is_not_sent_again(status):
    client, requests = answering(problem(status))
    with pytest.raises(ApiError, match="Some detail"):
        client.me()
    assert len(requests) == 1


def test_it_backs_off_and_gives_up_when_its_patience_is_spent(pauses):
    client, _ = answering(OK, httpx.ConnectError("refused"), patience=60)
    client.request("GET", "/healthz")
    with pytest.raises(Unreachable, match=r"No answer from http://127\.0\.0\.1:1: refused"):
        client.me()
    assert 58 <= sum(pauses) <= 60
    assert pauses[0] <= 0.05 < 1 <= pauses[-1]


def test_an_address_that_never_answered_is_given_up_sooner(pauses):
    client, _ = answering(httpx.ConnectError("refused"), patience=60)
    with pytest.raises(Unreachable):
        client.me()
    assert sum(pauses) <= 3


@pytest.mark.parametrize("ending", ["\n", "\r\n"])
def test_a_stream_has_no_gap_or_repeat_whatever_comes(ending):
    answers = (stream(1, 2, ending=ending), problem(503), stream(), stream(2, 3, 5), stream(4, 5))
    client, requests = answering(*answers, END)
    assert [entry.version for entry in client.matches.follow("m")] == [1, 2, 3, 4, 5]
    assert [request.url.params["after"] for request in requests] == list("022235")


def test_a_stream_that_keeps_ending_at_once_is_given_up():
    client, _ = answering(stream(), patience=5)
    with pytest.raises(Unreachable, match="ended early"):
        list(client.matches.follow("m"))


def test_an_export_that_closes_cleanly_without_its_end_line_is_not_taken_as_whole():
    client, _ = answering(httpx.Response(200, text='{"cursor": "a", "mat'), patience=5)
    with pytest.raises(Unreachable, match="cut off"):
        list(client.matches.export())


def test_a_later_releases_fields_and_events_do_not_break_it():
    client, _ = answering(stream(1, mood="glum"), stream(2, type="mascot_danced"), END)
    known, unknown = (entry.event for entry in client.matches.follow("m"))
    assert known == TeamResigned(0)
    assert isinstance(unknown, UnknownEvent)
    assert unknown.json["type"] == "mascot_danced"
    me = {"id": "p", "name": "N", "avatar": "owl", "bot": False, "rating": 1500}
    me |= {"handle": None, "has_password": False, "has_identity": False, "scopes": []}
    me["created_at"] = "2026-03-01T19:30:00.000Z"
    assert answering(httpx.Response(200, json=me))[0].me().json["rating"] == 1500


@pytest.mark.parametrize(
    ("answer", "message"),
    [
        (httpx.Response(200, text="<html>"), "Check the URL"),
        (httpx.Response(200, json=[]), "Check the URL"),
        (httpx.Response(404, text="<html>"), "/v1/me answered 404 Not Found"),
        (httpx.Response(301, headers={"Location": "/elsewhere"}), "moved to /elsewhere"),
    ],
)
def test_a_server_of_another_kind_gets_a_clear_error(answer, message):
    with pytest.raises(ClientError, match=message):
        answering(answer)[0].me()


@pytest.mark.parametrize("typed", ["127.0.0.1:1/rink", " HTTP://127.0.0.1:1/rink/v1/#/lobby "])
def test_an_address_is_read_as_people_type_it(typed):
    client, requests = answering(OK, url=typed)
    client.request("GET", "/v1/me")
    assert requests[0].url == "http://127.0.0.1:1/rink/v1/me"


def test_neither_an_id_nor_a_path_can_send_the_token_elsewhere():
    client, requests = answering(problem(404))
    for call, text in [(client.matches.get, "../me?x#y"), (client.matches.get, "..")]:
        with pytest.raises(ClientError):
            call(text)
    with pytest.raises(ClientError, match="Give a path"):
        client.request("GET", "http://127.0.0.1:2/v1/me")
    assert [request.url.raw_path for request in requests] == [b"/v1/matches/..%2Fme%3Fx%23y"]


def test_a_garbled_token_is_not_shown_in_the_error():
    with pytest.raises(ClientError, match="Copy it again") as refused:
        answering(OK, token="hush\nhush")[0].me()
    assert "hush" not in str(refused.value)

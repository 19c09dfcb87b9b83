"""What holds for every route: errors, headers, logs and the description."""

import json
import logging
from pathlib import Path

import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st
from openapi_spec_validator import validate

from cardhockey import logs
from cardhockey.api.openapi import as_yaml
from cardhockey.http.fields import read_cursor
from cardhockey.http.routing import ROUTES, Upload
from tests import contract


def parsed(text):
    return yaml.load(text, getattr(yaml, "CSafeLoader", yaml.SafeLoader))


def test_the_committed_description_is_current():
    committed = (Path(__file__).parents[2] / "openapi.yaml").read_text(encoding="utf-8")
    current = parsed(committed) == parsed(as_yaml())
    assert current, "openapi.yaml is stale: run scripts/openapi"


def test_the_description_is_valid_and_its_examples_fit_their_schemas(rig):
    document = parsed(rig.anyone.get("/openapi.yaml"))
    validate(document)
    assert document["openapi"].startswith("3.1")
    for schema in document["components"]["schemas"].values():
        for example in schema.get("examples", []):
            contract.validate(schema, example)
    for route in ROUTES:
        if route.body and not isinstance(route.body, Upload):
            assert route.example is not None, route.path
            (route.body() if isinstance(route.body, type) else route.body).load(route.example)


def test_the_docs_page_needs_no_other_host(rig):
    page = rig.anyone.get("/docs")
    assert "//" not in page
    for name in ("swagger-ui-bundle.js", "swagger-ui.css", "start.js"):
        assert name in page
        assert rig.anyone.get(f"/docs/{name}")


@pytest.mark.parametrize(
    ("method", "path", "body", "status", "code"),
    [
        ("GET", "/v2/nothing", None, 404, "not_found"),
        ("GET", "/static/../config.py", None, 404, "not_found"),
        ("GET", "/static/a%00b", None, 404, "not_found"),
        ("GET", "/v1/matches/a:b*", None, 404, "not_found"),
        ("GET", "/v1/matches/%ff%00", None, 404, "not_found"),
        ("PUT", "/v1/matches", None, 405, "method_not_allowed"),
        ("GET", "/v1/matches?limit=0", None, 422, "invalid"),
        ("GET", "/v1/matches?limt=5", None, 422, "invalid"),
        ("GET", "/v1/matches?cursor=nonsense", None, 422, "invalid"),
        ("GET", "/v1/me/turns?wait=nan", None, 422, "invalid"),
        ("POST", "/v1/matches", "{", 400, "unreadable"),
        ("POST", "/v1/matches", "\n", 400, "unreadable"),
        ("POST", "/v1/matches", '{"seed": "\\ud800"}', 400, "unreadable"),
        ("POST", "/v1/matches", "[" * 50 + "]" * 50, 400, "unreadable"),
        ("POST", "/v1/matches", "[]", 422, "invalid"),
        ("POST", "/v1/matches", '{"turn_seconds": 1e999}', 422, "invalid"),
        ("POST", "/v1/matches", " " * 70_000, 413, "too_large"),
        ("POST", "/v1/replays", " " * 2_100_000, 413, "too_large"),
    ],
    ids=lambda value: str(value)[:24],
)
def test_every_error_has_one_format(me, method, path, body, status, code):
    response = me.send(method, path, body)
    assert (response.status_code, response.content_type) == (status, "application/problem+json")
    contract.validate({"$ref": "#/components/schemas/Problem"}, response.json)
    assert response.json["code"] == code
    assert response.json["request_id"] == response.headers["X-Request-ID"]
    assert response.headers["Access-Control-Allow-Origin"] == "*"


def test_a_crash_is_a_problem_that_gives_nothing_away(rig, me, monkeypatch, caplog):
    match = me.create()
    monkeypatch.setattr(rig.service.matches, "load", lambda *_: {}["the secret"])
    response = rig.app.test_client().get(match)
    assert (response.status_code, response.json["code"]) == (500, "internal_error")
    assert "the secret" not in response.text
    assert "the secret" in caplog.text


@pytest.mark.parametrize("content_type", [None, "application/x-www-form-urlencoded", "text/plain"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_body_is_json_whatever_its_label(rig, content_type, encoding):
    body = '{"name": "Zoë & Co = 100%"}'.encode(encoding)
    made = rig.anyone.post("/v1/players", body, content_type=content_type, expect=201)
    assert made["name"] == "Zoë & Co = 100%"


def test_a_browser_on_any_origin_may_send_what_the_api_takes(rig, me):
    asking = {"Origin": "https://example.org", "Access-Control-Request-Method": "PATCH"}
    allowed = rig.anyone.send("OPTIONS", "/v1/me/settings", headers=asking).headers
    assert "PATCH" in allowed["Access-Control-Allow-Methods"]
    for header in ("Authorization", "Idempotency-Key", "Last-Event-ID"):
        assert header in allowed["Access-Control-Allow-Headers"]
    with me.send("GET", f"{me.create()}/events", headers={"Accept": "text/event-stream"}) as stream:
        assert stream.headers["Access-Control-Allow-Origin"] == "*"


def test_a_view_has_an_etag_for_each_viewer_and_each_change(rig, me):
    match = me.create()
    held = {"headers": {"If-None-Match": me.send("GET", match).headers["ETag"]}}
    me.get(match, expect=304, **held)
    rig.anyone.get(match, **held)
    me.patch("/v1/me/settings", {"name": "Renamed"})
    me.get(match, **held)


def test_ready_means_that_a_worker_is_alive(rig):
    rig.anyone.get("/healthz")
    rig.anyone.get("/readyz", expect="unavailable")
    rig.worker.service.due.report_alive("live", "one")
    rig.anyone.get("/readyz")


@pytest.fixture
def restored_logging():
    root = logging.getLogger()
    handlers, level = root.handlers[:], root.level
    yield
    root.handlers[:] = handlers
    root.setLevel(level)
    for name in ("cardhockey", "cardhockey_workers"):
        logging.getLogger(name).setLevel(logging.NOTSET)


@pytest.mark.parametrize("log_format", ["text", "json"])
def test_a_log_line_has_its_requests_id_and_no_secret(
    make_rig, capsys, restored_logging, log_format
):
    rig = make_rig(log_format=log_format, log_level="debug")
    logs.configure(rig.config)
    me = rig.register()
    match = me.create(seed="the-live-seed")
    ticket = me.post(f"{match}/tickets", expect=201)
    rig.anyone.get(ticket["url"], headers={"X-Request-ID": me.token})
    rig.work()
    me.get(f"/v1/{me.token}%0Aforged", headers={"X-Request-ID": "mine-1"}, expect=404)

    lines = capsys.readouterr().err.splitlines()
    assert len(lines) == 5
    assert "mine-1" in lines[-1]
    for secret in (me.token, ticket["ticket"], "the-live-seed"):
        assert secret not in "".join(lines)
    if log_format == "json":
        assert [json.loads(line)["status"] for line in lines] == [201, 201, 201, 200, 404]


@given(st.text() | st.from_regex(r"\d{13}\..{0,3}", fullmatch=True))
def test_any_text_is_a_plain_cursor_or_refused(text):
    try:
        cursor = read_cursor(text)
    except ValueError:
        return
    assert cursor.isascii()
    assert cursor.isprintable()


def test_a_query_that_is_not_even_text_is_refused(rig):
    rig.anyone.get("/v1/matches", environ_overrides={"QUERY_STRING": "status=\xff"}, expect=422)


def test_a_qr_code_is_drawn_of_a_link(rig):
    assert "<svg" in rig.anyone.post("/v1/qr", {"text": "http://192.0.2.1:8000/#/match/x"})
    rig.anyone.post("/v1/qr", {"text": "\U0001f3d2" * 300}, expect="invalid")


def test_metrics_are_for_the_holder_of_their_token_alone(make_rig, rig, me):
    make_rig(metrics_token="").anyone.get(
        "/metrics", headers={"Authorization": "Bearer "}, expect=404
    )
    rig.anyone.get("/metrics", environ_base={"REMOTE_ADDR": "127.0.0.1"}, expect=401)
    rig.anyone.get("/metrics", headers={"Authorization": "Bearer \xe9"}, expect=401)
    me.get("/metrics", expect=401)
    assert "cardhockey_redis_up 1" in rig.metrics()

"""What a token may do, and for how long."""

import re

import pytest

from cardhockey.accounts.rules.tokens import SCOPES
from cardhockey.api.routes import ROUTES
from tests.contract import description
from tests.runners.uploads import STARTER

# Written apart from the routes' own declarations. The first pattern that fits a route counts.
EXPECTED = {
    r"GET /v1/(me|players/ID)": " ".join(SCOPES),
    r"\w+ /v1/me(/(tokens.*|credentials|identity))?|POST /v1/consent": "account",
    r"GET /v1/me/settings": "read settings",
    r"PATCH /v1/me/settings": "settings",
    r"GET /v1/(me/submissions|submissions/ID/(matches|opponents))": "read bots",
    r"GET /v1/submissions/ID/statistics|.*/twin": "",
    r"GET .*(players/ID/ratings|(ladders|tournaments)/ID/plays.csv)": "read organise",
    r".*/source|DELETE .*/entries/ID": "bots organise",
    r".*/submissions(/ID)?|.*/logs|POST .*/entries": "bots",
    r"\w+ /v1/me/(events.*|matches|invitations)|.*/analysis": "read play",
    r"GET /v1/(players/ID/.*|.*/plays.csv)": "read",
    r"GET /v1/(matches|ladders|tournaments)|.*/(replay|box-score)": "",
    r"GET /v1/(ladders|tournaments)/ID/events": "",
    r".*/v1/(me/)?matches.*|.*/v1/replays.*|.*/me/(turns|socket|tickets)": "play",
    r".*/(grades.csv|sources.zip|presence|same-play)": "organise",
    r"GET .*(ladders|tournaments).*": "read organise",
    r".*/join": "play bots",
    r".*/withdraw": "play bots organise",
    r".*(ladders|tournaments).*": "organise",
    r".*": "",
}


def name_of(route):
    return f"{route.method} {re.sub('<.*?>', 'ID', route.path)}"


def expected(route):
    return next(it for form, it in EXPECTED.items() if re.fullmatch(form, name_of(route))).split()


def test_every_route_with_every_scope(rig):
    wrong = []
    for scope in SCOPES:
        user = rig.register().limited(scope)
        # Deleting the account goes last.
        for route in sorted(ROUTES, key=lambda it: name_of(it) == "DELETE /v1/me"):
            method, path = name_of(route).split()
            path = path.replace("entries/ID", "entries/me")
            reply = user.send(method, path, buffered=True)
            refused = reply.status_code == 403 and reply.json["code"] == "insufficient_scope"
            must_refuse = route.auth == "required" or path == "/v1/me/events"
            if refused != (must_refuse and scope not in expected(route)):
                wrong.append((name_of(route), scope, reply.status_code))
    assert wrong == []


def test_the_description_shows_each_routes_scopes():
    for route in ROUTES:
        path = re.sub(r"<(\w+)>", r"{\1}", route.path)
        ways = description()["paths"][path][route.method.lower()]["security"]
        shown = [scope for way in ways for scope in way.get("token", ())]
        assert shown == expected(route), name_of(route)
        assert not any("account" in way.get("app", ()) for way in ways)


@pytest.mark.parametrize("scope", [it for it in SCOPES if it != "play"])
def test_only_play_sees_cards(rig, me, scope):
    match, other = me.create(), me.limited(scope)
    for path in match, f"{match}/events":
        assert other.get(path) == rig.anyone.get(path) != me.limited("play").get(path)


def test_only_reading_and_organising_see_a_classs_records(rig, me):
    ladder = f"/v1/ladders/{me.post('/v1/ladders', {'registration': 'open'}, expect=201)['id']}"
    cup = (
        f"/v1/tournaments/{me.post('/v1/tournaments', {'registration': 'open'}, expect=201)['id']}"
    )
    for contest in ladder, cup:
        me.post(f"{contest}/roster", "id,name\ns1001,Private Name\n", expect=201)
        app = me.limited("play", "bots")
        for reply in app.get(contest), app.post(f"{contest}/join"):
            assert "s1001" not in repr(reply)
        app.post(f"{contest}/withdraw", {"entrant": "s1001"}, expect="insufficient_scope")
        app.post(f"{contest}/withdraw")
    app.delete(f"{cup}/entries/s1001", expect="insufficient_scope")
    assert "s1001" in repr(me.limited("read").get(cup))


def test_only_bots_reads_ones_sources_and_reports(rig, me, guest):
    sent = me.post("/v1/me/submissions", STARTER, expect=201)
    rig.work()
    path, reader = f"/v1/submissions/{sent['id']}", me.limited("read", "organise")
    assert me.limited("bots").get(path)["report"]
    assert not reader.get(path).get("report")
    assert not reader.get("/v1/me/submissions")["items"][0].get("report")
    reader.get(f"{path}/source", expect="insufficient_scope")


def test_a_token_makes_none_that_is_stronger_or_lasts_longer(me):
    maker = me.limited("account", "play", expires_at="2027-02-01T00:00:00Z")
    made = maker.post("/v1/me/tokens", {"name": "Copy"}, expect=201)
    assert (made["scopes"], made["expires_at"]) == (["play", "account"], "2027-02-01T00:00:00.000Z")
    for more, refusal in [
        ({"scopes": ["read"]}, "insufficient_scope"),
        ({"scopes": []}, 422),
        ({"scopes": ["everything"]}, 422),
        ({"expires_at": "2027-03-01T00:00:00Z"}, 422),
        ({"expires_at": "2020-03-01T00:00:00Z"}, 422),
    ]:
        maker.post("/v1/me/tokens", {"name": "More", **more}, expect=refusal)


def test_a_token_ends_on_time_with_its_tickets_and_streams(rig, me):
    brief, match = (
        me.limited("play", expires_at="2027-01-15T08:01:00Z"),
        me.create(seats=["me"] * 4),
    )
    url = brief.post(f"{match}/tickets", expect=201)["url"]
    stream = brief.send("GET", f"{match}/events", headers={"Accept": "text/event-stream"})
    rig.time += 59_999
    brief.move(match)
    rig.time += 1
    assert "expired" in brief.post(f"{match}/moves", {"type": "resign"}, expect=401)["detail"]
    rig.anyone.get(url, expect=401)
    assert len(me.get("/v1/me/tokens")["items"]) == 1
    rig.work()
    assert b"match_created" in b"".join(stream.response)  # which would wait for ever


def test_replies_say_what_is_left_of_the_rate(make_rig):
    me = make_rig(requests_per_minute=3).register()
    replies = [me.send("GET", "/v1/me") for _ in range(4)]
    assert [it.status_code for it in replies] == [200, 200, 200, 429]
    assert [it.headers["RateLimit-Remaining"] for it in replies] == ["2", "1", "0", "0"]
    assert (replies[0].headers["RateLimit-Limit"], replies[0].headers["RateLimit-Reset"]) == (
        "3",
        "20",
    )


def test_the_server_gives_its_version_and_its_description_as_json(rig):
    described = rig.anyone.get("/openapi.json")
    assert described["info"]["version"] == rig.anyone.get("/v1/server")["version"]
    assert described["paths"].keys() == description()["paths"].keys()

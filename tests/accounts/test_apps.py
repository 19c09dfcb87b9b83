"""OAuth, as an app and the consent page use it."""

from urllib.parse import parse_qsl, urlencode, urlsplit

import pytest

# The example of RFC 7636.
VERIFIER = "dBjftJeZ4CVP-mB92K27uhbUJU1p1r_wW1gFWFOEjXk"
ASKED = {
    "response_type": "code",
    "client_id": "scoreboard",
    "redirect_uri": "https://app.example.org/back?from=1",
    "scope": "play",
    "state": "a b&c",
    "code_challenge": "E9Melhoa2OwvFrEMTJguCHaoeK1t8URWbuGJSstw-cM",
    "code_challenge_method": "S256",
}


def query(**changes):
    return urlencode({name: it for name, it in (ASKED | changes).items() if it is not None})


def decide(user, allow=True, **changes):
    url = user.post("/v1/consent", {"request": query(**changes), "allow": allow})["url"]
    return dict(parse_qsl(urlsplit(url).query))


def post_form(rig, path, **form):
    return rig.anyone.send(
        "POST", path, urlencode(form), content_type="application/x-www-form-urlencoded"
    )


def exchange(rig, code, **changes):
    form = {name: ASKED[name] for name in ("client_id", "redirect_uri")}
    form |= {"grant_type": "authorization_code", "code": code, "code_verifier": VERIFIER}
    return post_form(rig, "/oauth/token", **form | changes)


def app_of(user, **changes):
    token = exchange(user.rig, decide(user, **changes)["code"]).json["access_token"]
    return type(user)(user.rig, token, user.id)


def test_an_app_plays_for_a_person_and_can_do_nothing_else(rig, me):
    found = rig.anyone.get("/.well-known/oauth-authorization-server")
    page = rig.anyone.send("GET", f"{found['authorization_endpoint']}?{query()}")
    assert (page.status_code, page.location) == (303, f"/#/authorize?{query()}")
    assert "frame-ancestors 'none'" in page.headers["Content-Security-Policy"]
    shown = rig.anyone.get("/v1/consent", query_string={"request": query()})
    assert shown["app"] == "https://app.example.org"
    assert [it["scope"] for it in shown["permissions"]] == ["play"]

    answer = decide(me)
    assert (answer["from"], answer["state"]) == ("1", "a b&c")
    reply = exchange(rig, answer["code"])
    assert (reply.json["scope"], reply.headers["Cache-Control"]) == ("play", "no-store")
    app = type(me)(rig, reply.json["access_token"])
    assert app.finish(app.create())["status"] == "finished"
    for refused in "/v1/me/tokens", "/v1/me/settings", "/v1/me/submissions":
        app.get(refused, expect="insufficient_scope")
    app.delete("/v1/me", expect="insufficient_scope")
    app.post("/v1/consent", {"request": query(), "allow": True}, expect="insufficient_scope")

    [listed] = (it for it in me.get("/v1/me/tokens")["items"] if it["app"])
    assert (listed["app"], listed["expires_at"][:10]) == ("https://app.example.org", "2028-01-15")
    me.delete(f"/v1/me/tokens/{listed['id']}")
    app.get("/v1/me", expect=401)


def test_a_visitor_can_deny_but_not_allow(rig):
    assert decide(rig.anyone, allow=False)["error"] == "access_denied"
    rig.anyone.post("/v1/consent", {"request": query(), "allow": True}, expect=401)


def test_a_denial_goes_back_to_the_app(me):
    answer = decide(me, allow=False)
    assert (answer["error"], answer["state"], answer.get("code")) == (
        "access_denied",
        "a b&c",
        None,
    )


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"scope": "play account"}, "never given"),
        ({"scope": "everything"}, "not known"),
        ({"code_challenge_method": "plain"}, "code_challenge_method"),
        ({"code_challenge_method": None}, "code_challenge_method"),
        ({"code_challenge": None, "code_challenge_method": None}, "code_challenge"),
        ({"response_type": "token"}, "response_type"),
        ({"client_id": None}, "client_id"),
        ({"redirect_uri": None}, "redirect_uri"),
        *(
            ({"redirect_uri": uri}, "redirect_uri")
            for uri in [
                "http://app.example.org/",
                "javascript:alert(1)",
                "data:text/html,x",
                "https://good.example@bad.example/",
                "https://bad.example\\.good.example/",
                "https://\u0430pp.example.org/",
                "https://app.example.org/#part",
                "https://app.example.org/\n",
                "//app.example.org",
            ]
        ),
    ],
)
def test_a_faulty_request_is_explained_and_sends_nobody_on(rig, me, changes, cause):
    page = rig.anyone.send("GET", f"/oauth/authorize?{query(**changes)}")
    assert (page.status_code, page.mimetype, page.location) == (400, "text/plain", None)
    assert cause in page.text
    me.post("/v1/consent", {"request": query(**changes), "allow": True}, expect=422)


@pytest.mark.parametrize(
    ("uri", "origin"),
    [
        ("http://127.0.0.1:5173/back", "http://127.0.0.1:5173"),
        ("http://[::1]:80", "http://[::1]:80"),
        ("org.example.app:/back", "org.example.app:"),
    ],
)
def test_an_app_may_run_on_the_persons_own_device(rig, me, uri, origin):
    assert exchange(rig, decide(me, redirect_uri=uri)["code"], redirect_uri=uri).status_code == 200
    assert origin in [it["app"] for it in me.get("/v1/me/tokens")["items"]]


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"code_verifier": "x" * 43}, "challenge failed"),
        ({"code_verifier": ""}, "code_verifier"),
        ({"redirect_uri": "https://app.example.org/back"}, "redirect_uri"),
        ({"client_id": "another"}, "another client_id"),
    ],
)
def test_a_wrong_exchange_is_explained_and_uses_the_code_up(rig, me, changes, cause):
    code = decide(me)["code"]
    reply = exchange(rig, code, **changes)
    assert (reply.status_code, cause in reply.json["error_description"]) == (400, True)
    assert exchange(rig, code).json["error"] == "invalid_grant"
    assert len(me.get("/v1/me/tokens")["items"]) == 1


def test_a_code_works_once_and_for_five_minutes(rig, me):
    used, late = decide(me)["code"], decide(me)["code"]
    assert [exchange(rig, used).status_code for _ in range(2)] == [200, 400]
    rig.wait(300)
    assert "expired" in exchange(rig, late).json["error_description"]


def test_an_app_gets_no_more_than_the_token_that_allowed_it(rig, me):
    narrow = me.limited("account", "read", expires_at="2027-02-01T00:00:00Z")
    narrow.post("/v1/consent", {"request": query(), "allow": True}, expect="insufficient_scope")
    app = app_of(narrow, scope=None)
    assert app.get("/v1/me")["scopes"] == ["read"]
    code = decide(narrow, scope="read")["code"]
    [own] = (it for it in narrow.get("/v1/me/tokens")["items"] if it["current"])
    me.delete(f"/v1/me/tokens/{own['id']}")
    assert exchange(rig, code).json["error"] == "invalid_grant"
    rig.wait(days=17)
    app.get("/v1/me", expect=401)


def test_an_app_can_give_its_token_up(rig, me):
    app = app_of(me)
    for token in app.token, me.token, "unknown":
        assert post_form(rig, "/oauth/revoke", token=token).status_code == 200
    app.get("/v1/me", expect=401)
    me.get("/v1/me")


def test_a_server_on_plain_http_says_that_oauth_needs_https(make_rig):
    rig = make_rig(public_url="http://rink.example.org")
    assert "https" in rig.anyone.get(f"/oauth/authorize?{query()}", expect=400)
    assert exchange(rig, "code").json["error"] == "insecure_transport"


@pytest.mark.parametrize("body", [b"", b"\xff=%ff", b'{"grant_type": "x"}', b"grant_type=password"])
def test_a_malformed_exchange_gets_an_oauth_error(rig, body):
    kind = "application/x-www-form-urlencoded"
    assert "error" in rig.anyone.post("/oauth/token", body, content_type=kind, expect=400)

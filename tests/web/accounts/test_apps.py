"""The example app, on oauth4webapi, gets a token through the consent screen."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.web.accounts.steps import ROOT, node, sign_in
from tests.web.course.steps import panel
from tests.web.people import Player

REQUEST = (
    "response_type=code&client_id=any&scope=play%20read&redirect_uri={}/?from=here"
    "&code_challenge_method=S256&code_challenge=E9Melhoa2OwvFrEMTJguCHaoeK1t8URWbuGJSstw-cM"
)
BEYOND_PLAYING = [
    ("GET", "/v1/me/tokens", None),
    ("POST", "/v1/me/tokens", {"name": "Mine now"}),
    ("PUT", "/v1/me/credentials", {"handle": "mine_now", "password": "not the owner's"}),
    ("POST", "/v1/consent", {"request": REQUEST.format("https://app.test"), "allow": True}),
    ("GET", "/v1/me/settings", None),
    ("PATCH", "/v1/me/settings", {"name": "Renamed"}),
    ("GET", "/v1/me/submissions", None),
    ("POST", "/v1/ladders", {}),
    ("POST", "/v1/tournaments", {}),
    ("DELETE", "/v1/me", None),
]
TRY = """([server, token, requests]) => Promise.all(requests.map(async ([method, path, body]) => {
    const headers = { Authorization: `Bearer ${token}`, "Content-Type": "application/json" };
    const options = { method, headers, body: body && JSON.stringify(body) };
    const reply = await fetch(server + path, options);
    return [reply.status, (await reply.json()).code];
}))"""


@pytest.fixture(scope="module")
def app(tmp_path_factory):
    folder = tmp_path_factory.mktemp("app")
    with node(folder, "oauth4webapi", ROOT / "examples/oauth/serve.js", 0) as running:
        yield running.wait_for_output(r"ready at (\S+)\n")[1]


@pytest.fixture
def visit(visit):
    """OAuth is spoken only over https, or on a loopback address."""
    return lambda *where, **options: visit(*where, host="127.0.0.1", **options)


def ask_from(app, you):
    you.page.goto(app)
    you.page.get_by_label("Server").fill(you.url)
    you.button("Sign in").click()
    you.sees("main", f"{app} asks to:")


def token_of(app_page):
    return json.loads(app_page.evaluate("sessionStorage.grant"))["token"]


def test_the_app_plays_for_a_person_can_do_nothing_else_and_is_revoked(visit, app, organiser):
    you = visit()
    ask_from(app, you)
    expect(you.find(".permissions li")).to_have_text([re.compile("^Create, join and play")])
    expect(you.button("Allow")).to_have_count(0)
    you.follow("Sign in")
    sign_in(you, organiser.handle)
    you.sees("main .entry", f"Coach@{organiser.handle}")
    you.audit()
    you.button("Allow").click()
    you.sees("#status", "Signed in as Coach.")

    you.button("Play a match").click()
    you.sees("#status", "Final score")
    [match] = organiser.get("/v1/players/me/matches")["items"]
    assert match["status"] == "finished"
    you.sees("#status", "Final score: {home}-{away}".format(**match["score"]))
    refusals = you.page.evaluate(TRY, [you.url, token_of(you.page), BEYOND_PLAYING])
    assert refusals == [[403, "insufficient_scope"]] * len(BEYOND_PLAYING)

    owner = visit("#/settings", organiser)
    expect(panel(owner, "Apps").locator(".entry")).to_contain_text([f"{app}Added"])
    expect(panel(owner, "Apps")).to_contain_text("Limited to play. Expires")
    owner.audit()
    owner.button(f"Revoke: {app}").click()
    expect(panel(owner, "Apps")).to_contain_text("No app has access")
    you.button("Play a match").click()
    you.sees("#status", "access has ended")
    you.forgive("401", "403")


def test_a_visitor_denies_an_app_and_then_lets_it_play_for_a_new_account(visit, app, service):
    you = visit()
    ask_from(app, you)
    you.button("Deny").click()
    you.sees("#status", "You did not allow it.")

    ask_from(app, you)
    assert you.token is None
    you.button("Play as a new visitor").click()
    you.button("Allow").click()
    you.sees("#status", "Signed in as Rookie")
    granted = Player(service, token_of(you.page))
    you.button("Sign out").click()
    you.sees("#status", "Signed out.")
    assert granted.send("GET", "/v1/me").status_code == 401
    assert you.open("#/").player.id == granted.id


def test_a_request_keeps_its_own_query_and_a_faulty_one_is_explained(visit, app, me):
    you = visit(f"#/authorize?{REQUEST.format(app).replace('play', 'account')}", me)
    you.sees("main", "The app that sent you here made a mistake, and was given nothing.")
    you.forgive("422")
    you.open(f"#/authorize?{REQUEST.format(app)}")
    expect(you.find(".permissions li")).to_have_count(2)
    you.button("Deny").click()
    expect(you.page).to_have_url(re.compile(rf"^{app}/\?from=here&error=access_denied"))


def test_only_the_viewer_works_in_a_frame(visit, app, me, rivals):
    match = me.host(rivals)
    me.move(match, type="resign")
    you, fragment = visit(player=me), f"#/authorize?{REQUEST.format(app)}"

    def framed(address):
        you.page.goto(app)
        you.page.evaluate(
            """(src) => new Promise((onload) => document.body.append(
                Object.assign(document.createElement("iframe"), { src, onload })))""",
            f"{you.url}/{address}",
        )
        return you.page.frames[1]

    for address in (f"oauth/authorize?{REQUEST.format(app)}", f"static/index.html{fragment}"):
        assert framed(address).url.startswith("chrome-error:")
    you.forgive("frame-ancestors")

    viewer = framed(f"m/{match}/embed{fragment}")
    expect(viewer.get_by_role("link", name="Open in Card Hockey")).to_be_visible()
    expect(viewer.get_by_role("button", name="Allow")).to_have_count(0)

    def drop_policy(route):
        route.fulfill(body=you.service.http.get("/").text, content_type="text/html")

    you.page.route(f"{you.url}/", drop_policy)
    for screen in (fragment, "#/settings"):
        frame = framed(screen)
        expect(frame.locator("main")).to_contain_text("does not work inside another")
        assert frame.evaluate("performance.getEntriesByName(origin + '/v1/me').length") == 0

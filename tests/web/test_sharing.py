"""Share links, and the viewer in a frame on another site."""

import re
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from playwright.sync_api import expect

from tests.web.people import Player


@pytest.fixture
def blog(tmp_path):
    """`blog(html)` publishes a page on an origin that is not the service's, and gives its URL."""
    handler = partial(SimpleHTTPRequestHandler, directory=tmp_path)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.05], daemon=True).start()

        def publish(html):
            head = '<!doctype html><link rel="icon" href="data:,"><title>Blog</title>'
            (tmp_path / "index.html").write_text(head + html, encoding="utf-8")
            return f"http://127.0.0.1:{server.server_port}/"

        yield publish
        server.shutdown()


def test_a_shared_link_opens_the_replay_at_its_play(visit, me):
    match = me.stage("classic")
    version = me.events(match, "card_played")[40]["version"]
    you = visit(f"#/replay/{match}?at={version}&seat=1", me)
    you.button("Share").click()
    link = you.page.get_by_label("Link", exact=True).input_value()
    assert link == f"{you.url}/m/{match}?at={version}&seat=1"
    expect(you.find(".link-preview")).to_have_js_property("naturalWidth", 1200)
    you.audit()

    friend = visit()
    friend.page.goto(f"{link}&fbclid=x")
    expect(friend.find(".table")).to_have_attribute("data-version", str(version))
    assert friend.table() == you.table()
    friend.page.go_back()
    expect(friend.page).to_have_url(f"{friend.url}/#/")


def test_only_the_viewer_can_be_framed_and_it_has_no_credentials(visit, service, blog):
    name = "<b>علي</b>"
    owner = Player.register(service, name)
    match = owner.post("/v1/matches", ruleset="pub", seats=["me"] * 4)["id"]
    for _ in range(6):
        owner.move(match, **owner.view(match)["legal_moves"][0])
    owner.move(match, type="resign", seat=0)
    first, second, *_ = (play["version"] for play in owner.events(match, "card_played"))

    you = visit(f"#/replay/{match}?at={first}", owner)
    you.button("Embed").click()
    html = you.page.get_by_label("HTML", exact=True).input_value()
    you.audit()

    requests = []
    you.page.on("request", lambda request: requests.append(request))
    you.page.goto(blog(html))
    frame = you.page.frame_locator("iframe")
    expect(frame.locator(".table")).to_have_attribute("data-version", str(first))
    expect(frame.locator(".caption")).to_contain_text(name)
    frame.get_by_role("button", name="Step forward").click()
    expect(frame.get_by_role("link")).to_have_attribute("href", re.compile(rf"/m/{match}\?at="))
    assert int(frame.locator(".table").get_attribute("data-version")) >= second
    assert [r.url for r in requests if r.method != "GET" or "authorization" in r.headers] == []
    assert you.page.frames[1].evaluate("origin") == "null"
    assert you.page.frames[1].evaluate("document.documentElement.scrollHeight <= innerHeight")
    with you.page.context.expect_page() as opened:
        frame.get_by_role("link").click()
    expect(opened.value.get_by_role("button", name="Play on from here")).to_be_visible()

    others = ["", f"m/{match}", "docs", "static/index.html"]
    you.page.goto(blog("".join(f'<iframe src="{you.url}/{path}"></iframe>' for path in others)))
    assert [each.url.partition(":")[0] for each in you.page.frames[1:]] == ["chrome-error"] * 4
    you.forgive("frame-ancestors")

    you.page.goto(f"{you.url}/m/{match}/embed")
    you.find(".table").wait_for()
    you.audit()

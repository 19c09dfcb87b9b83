"""Behind nginx at /hockey/, where a link that lacks the sub-path gets nginx's own 404."""

import ssl
from urllib.parse import urljoin

import httpx
import pytest
from playwright.sync_api import expect

from cardhockey.client import Client, Turn
from tests.operations.certificates import self_signed
from tests.operations.nginx import nginx
from tests.processes import free_port, serve, wait_for
from tests.web.people import HOST

PORT = free_port()
PUBLIC = f"https://{HOST}:{PORT}/hockey"


@pytest.fixture(scope="module")
def identity(tmp_path_factory):
    return self_signed(tmp_path_factory.mktemp("identity"))


@pytest.fixture(scope="module")
def service(chromium, guest, tmp_path_factory, identity):
    folder = tmp_path_factory.mktemp("sub-path")
    env = {
        "CARDHOCKEY_TRUSTED_PROXIES": "1",
        "CARDHOCKEY_PUBLIC_URL": PUBLIC,
        "CARDHOCKEY_RATE_LIMITS": "off",
        "CARDHOCKEY_UPLOADS": "on",  # which a ladder needs
        "CARDHOCKEY_SANDBOX_CACHE": str(guest.parent),
    }
    with (
        serve(folder, "--background-workers=1", env=env) as running,
        nginx(folder, running, PORT, identity, "/hockey"),
    ):
        yield running


@pytest.fixture
def http(service, identity, me):
    trust = ssl.create_default_context(cafile=identity[0])
    with httpx.Client(
        base_url=f"https://127.0.0.1:{PORT}",
        headers={"Authorization": f"Bearer {me.token}"},
        verify=trust,
        timeout=60,
        trust_env=False,
    ) as client:
        yield client


@pytest.fixture
def you(visit, me):
    visitor = visit("#/nowhere", me, ignore_https_errors=True)
    visitor.url = PUBLIC
    return visitor.open("#/")


def test_each_link_in_a_reply_leads_somewhere(http):
    made = http.post("/hockey/v1/matches", json={"seats": ["me"] * 4})
    links = [
        made.headers["Location"],
        http.post("/hockey/v1/tournaments", json={"registration": "open"}).headers["Location"],
        http.post("/hockey/v1/ladders", json={}).headers["Location"],
        http.post(f"{made.headers['Location']}/tickets").json()["url"],
        http.get("/hockey/v1/catalog").json()["avatars"][0]["image"],
    ]
    assert [http.get(link).status_code for link in links] == [200] * len(links)
    assert http.get("/v1/catalog").status_code == http.get("/hockey/metrics").status_code == 404


def test_the_page_plays_over_the_socket(you, me, rivals):
    match = me.host(rivals, top="2H 5S 9D")
    rivals.play(match, "2H", "5S")
    with you.page.expect_websocket() as opened:
        you.page.reload()
    assert opened.value.url.startswith(f"{PUBLIC.replace('https', 'wss')}/v1/me/socket")
    you.open(f"#/match/{match}")
    with opened.value.expect_event("framereceived", lambda frame: '"card":"9D"' in frame):
        you.play("9D")
    for screen in ("lobby", "history", "tournaments", "ladders", "bots", "inbox", "settings"):
        you.open(f"#/{screen}")
    you.audit()
    strays = "[...document.links].map((a) => a.href).filter((href) => !href.includes('/hockey/'))"
    assert you.page.evaluate(strays) == []


def test_a_shared_link_has_its_picture_its_viewer_and_its_replay(you, me, http):
    match = me.stage("pub")
    you.open(f"#/replay/{match}?at=9")
    you.button("Share").click()
    link = you.page.get_by_label("Link", exact=True).input_value()
    assert link.startswith(f"{PUBLIC}/m/{match}?at=")
    expect(you.find(".link-preview")).to_have_js_property("naturalWidth", 1200)
    assert f'content="{PUBLIC}/m/{match}/table.png' in http.get(f"/hockey/m/{match}").text
    frame = http.get("/hockey/oembed", params={"url": link}).json()["html"]
    assert f'src="{PUBLIC}/m/{match}/embed' in frame
    for address in (link, urljoin(link, f"{match}/embed")):
        you.page.goto(address)
        you.find(".table").wait_for()


def test_the_api_can_be_tried_from_its_docs(you):
    you.page.goto(f"{PUBLIC}/docs")
    route = you.find(".opblock-summary-path[data-path='/v1/catalog']")
    # A list this long is drawn only as it is scrolled to.
    wait_for(lambda: route.count() or you.page.mouse.wheel(0, 400), "the route to be drawn")
    route.click()
    with you.page.expect_response(f"{PUBLIC}/v1/catalog") as reply:
        you.button("Execute").click()
    assert reply.value.status == 200


def test_the_python_client_plays_there(service, identity, me, monkeypatch):
    monkeypatch.setenv("SSL_CERT_FILE", str(identity[0]))
    monkeypatch.setenv("NO_PROXY", "*")
    with (
        Client(f"https://127.0.0.1:{PORT}/hockey", me.token) as client,
        client.socket() as socket,
    ):
        assert not socket.receive(60).polling
        client.matches.create(seats=["me"] * 4)
        turn = next(message for message in socket if isinstance(message, Turn)).match
        assert socket.move(turn, turn.view_to_move().legal_moves[0]) > turn.json["version"]

"""Signing in through a real OpenID provider: npm's oidc-provider, on this machine."""

import json
from contextlib import contextmanager
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.processes import free_port, serve
from tests.web.accounts.steps import enrol, node, page_of, secure
from tests.web.course.steps import answer

SIGN_IN, LINK = "Sign in with Rink School", "Link Rink School"
CLASS = b"Student ID,Email,Bot name\ns1,wing@school.test,Slapshot\ns2,goal@school.test,Icing\n"


@pytest.fixture(scope="module")
def port():
    return free_port()


@pytest.fixture(scope="module")
def service(chromium, guest, port, tmp_path_factory):
    settings = {
        "CARDHOCKEY_RATE_LIMITS": "off",
        "CARDHOCKEY_UPLOADS": "on",
        "CARDHOCKEY_SANDBOX_CACHE": str(guest.parent),
        "CARDHOCKEY_OIDC_ISSUER": f"http://localhost:{port}",
        "CARDHOCKEY_OIDC_CLIENT_ID": "rink",
        "CARDHOCKEY_OIDC_CLIENT_SECRET": "rink-secret",
        "CARDHOCKEY_OIDC_NAME": "Rink School",
        "CARDHOCKEY_OIDC_SCOPES": "openid email school",
        "CARDHOCKEY_OIDC_ID_CLAIM": "student_number",
    }
    with serve(tmp_path_factory.mktemp("school"), env=settings) as running:
        yield running


@pytest.fixture(scope="module", autouse=True)
def provider(service, port):
    script, callback = Path(__file__).with_name("provider.js"), f"{service.url}/provider/callback"
    with node(service.cwd, "oidc-provider", script, port, callback) as running:
        running.wait_for_output("is ready")
        yield running


@pytest.fixture
def visit(visit):
    return lambda *where, **options: visit(*where, host="127.0.0.1", **options)


@contextmanager
def down(provider):
    provider.stop()
    provider.log.write_text("")
    try:
        yield
    finally:
        provider.start()
        provider.wait_for_output("is ready")


def log_in(page, **claims):
    page.get_by_label("Claims").fill(json.dumps(claims))
    page.get_by_role("button", name="Log in").click()


def test_an_account_is_linked_signed_in_to_and_unlinked(visit, me, rivals):
    desk = visit("#/settings", me)
    desk.button(LINK).click()
    log_in(desk.page, sub="centre")
    desk.sees("main", "You can sign in with Rink School.")

    phone = visit("#/sign-in?to=history", rivals)
    phone.audit()
    phone.button(SIGN_IN).click()
    phone.sees("dialog", "“Rival” has no password")
    phone.button("Switch account anyway").click()
    log_in(phone.page, sub="centre")
    phone.sees("h1", "History")
    assert phone.player.id == me.id

    other = visit("#/settings", rivals)
    other.button(LINK).click()
    log_in(other.page, sub="centre")
    other.sees("main", "That sign-in belongs to another account.")
    other.forgive("409")

    desk.button("Unlink Rink School").click()
    desk.sees("dialog", "Without Rink School, you need a password to sign in.")
    secure(desk)
    answer(desk, "Unlink")
    expect(desk.button(LINK)).to_be_visible()
    assert not me.get("/v1/me")["has_identity"]


def test_someone_new_gets_an_account_and_comes_back_to_it(visit):
    you = visit("#/sign-in")
    you.button(SIGN_IN).click()
    log_in(you.page, sub="newcomer")
    you.sees("main", "Playing as Rookie")
    first = you.player
    you.open("#/settings").button("Sign out").click()
    answer(you, "Sign out")
    you.follow("Sign in")
    you.button(SIGN_IN).click()  # the provider still knows this browser
    you.sees("h1", "Settings")
    assert (you.player.id, first.send("GET", "/v1/me").status_code) == (first.id, 401)


@pytest.mark.main
def test_an_organiser_links_the_provider_without_losing_the_form(visit):
    you = visit("#/organise-ladder")
    you.page.get_by_label("Name").fill("Bots <101>")
    you.button("Create ladder").click()
    you.sees("dialog", "An organiser needs a way back in.")
    with you.page.context.expect_page() as opened:
        you.button(LINK).click()
    log_in(opened.value, sub=you.page.context.browser.browser_type.name)
    you.sees("h1", "Bots <101>")
    account = you.player.get("/v1/me")
    assert (account["has_identity"], account["has_password"]) == (True, False)


@pytest.mark.parametrize(
    ("kind", "label", "claims"),
    [
        ("ladder", "s1", {"sub": "wing", "email": "Wing@School.test", "email_verified": True}),
        ("tournament", "s2", {"sub": "goal", "student_number": "s2"}),
    ],
)
def test_a_student_claims_their_row_from_the_contests_page(visit, organiser, kind, label, claims):
    path, accounts = enrol(organiser, kind, CLASS)
    student = visit(page_of(path))
    student.sees("main", "The staff can sign in to that account too.")
    student.audit()
    student.button(SIGN_IN).click()
    log_in(student.page, **claims)
    student.sees("h1", "Bots <101>")
    assert f"player:{student.player.id}" == accounts[label]["entrant"]
    expect(student.button(SIGN_IN)).to_have_count(0)
    expect(student.button("Set a password")).to_have_count(0)


@pytest.mark.parametrize(
    ("address", "verified", "why"),
    [
        ("wing@school.test", False, "the provider gave no verified address or id"),
        ("no_row@school.test", True, "The roster has no row for no_row@school.test."),
    ],
)
def test_an_unverified_or_unlisted_address_claims_nothing(visit, organiser, address, verified, why):
    path, _ = enrol(organiser, "ladder", CLASS)
    you = visit(page_of(path))
    you.button(SIGN_IN).click()
    log_in(you.page, sub=f"outsider {verified}", email=address, email_verified=verified)
    you.sees("main", why)
    assert you.token is None
    you.audit()
    you.follow("Go back")
    you.sees("h1", "Bots <101>")
    you.forgive("404")


def test_a_cancelled_or_foreign_answer_signs_nobody_in(visit):
    you = visit("#/sign-in")
    you.button(SIGN_IN).click()
    you.button("Cancel").click()
    you.sees("main", "Rink School did not sign you in: You cancelled.")
    you.open("provider/callback?code=theirs&state=theirs")
    you.sees("main", "This sign-in is over, or began in another tab.")
    assert (you.token, you.page.url) == (None, f"{you.url}/#/provider")
    you.forgive("403")


def test_a_provider_that_goes_down_is_said_to_be(visit, provider):
    you, held = visit("#/sign-in"), []
    with down(provider):
        you.button(SIGN_IN).click()
        you.sees("body", "The service that signs you in cannot be reached")
    you.page.route("**/v1/provider/sessions", lambda route: held.append(route))
    you.button(SIGN_IN).click()
    with you.page.expect_request("**/v1/provider/sessions"):
        log_in(you.page, sub="unlucky")
    with down(provider):
        you.page.unroute("**/v1/provider/sessions")
        you.sees("main", "The service that signs you in cannot be reached")
    assert you.token is None
    you.forgive("502")

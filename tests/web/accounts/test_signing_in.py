"""Passwords and tokens, and that no key is given up without a word."""

from datetime import datetime, timedelta

import pytest
from playwright.sync_api import expect

from tests.processes import cardhockey
from tests.web.accounts.steps import paste, secure, sign_in
from tests.web.course.steps import answer, panel
from tests.web.people import PASSWORD, Player


def test_a_visitor_sets_a_password_signs_out_and_in_and_changes_it(visit, organiser):
    you = visit("#/settings")
    you.button("Set a password").click()
    you.sees("dialog", "Others can find and invite you by your handle")
    assert autocompletes(you) == ["username", "new-password"]
    you.page.get_by_label("Handle").fill(organiser.handle.upper())
    you.page.get_by_label("Password", exact=True).fill(PASSWORD)
    you.button("Save").click()
    you.sees("dialog [role=alert]", f"The handle {organiser.handle.upper()} is taken.")
    you.audit()
    handle, before = secure(you), you.player
    you.sees("main", f"Your handle is {handle}.")

    you.button("Sign out").click()
    answer(you, "Sign out")
    you.sees("main", "You have no account here yet.")
    assert (you.token, before.send("GET", "/v1/me").status_code) == (None, 401)

    you.open("#/").follow("Sign in")
    assert autocompletes(you) == ["username", "current-password", "off"]
    sign_in(you, handle, "wide of the net")
    you.sees("form:has([type=password]) [role=alert]", "That handle or password is wrong.")
    you.audit()
    sign_in(you, handle)
    you.sees("main", "Playing as Rookie")
    assert you.player.id == before.id
    assert [it["name"] for it in you.player.get("/v1/me/tokens")["items"]] == ["Chrome on Linux"]

    you.open("#/settings").button("Change handle or password").click()
    you.page.get_by_label("Current password").fill("wide of the net")
    you.button("Save").click()
    you.sees("dialog [role=alert]", "That is not your current password.")
    answer(you, "Save", Handle=f"{handle}2", Current_password=PASSWORD, New_password="five hole!")
    changed = {"handle": f"{handle}2", "password": "five hole!"}
    assert before.http.post("/v1/sessions", json=changed).json()["id"] == before.id
    you.forgive("401", "403", "409")


def autocompletes(visitor):
    inputs = visitor.find("form input[autocomplete]")
    return inputs.evaluate_all("(all) => all.map((each) => each.autocomplete)")


@pytest.mark.parametrize("way", ["password", "pasted token", "token's link"])
def test_switching_says_what_would_be_lost_and_offers_to_secure_it(visit, me, organiser, way):
    me.post("/v1/ladders", name="Bots <101>")
    you = visit(f"#/account/{organiser.token}" if way == "token's link" else "#/sign-in", me)
    switch = {
        "password": lambda: sign_in(you, organiser.handle),
        "pasted token": lambda: paste(you, f" {organiser.token}. "),
        "token's link": lambda: you.button("Play as this player").click(),
    }[way]
    switch()
    you.sees("dialog", "“Home Ice” has no password, and this browser holds its only key.")
    you.sees("dialog", "its place in “Bots <101>”")
    answer(you, "Not now")
    assert you.token == me.token

    switch()
    you.button("Secure it first").click()
    handle = secure(you)
    you.sees("main", "Playing as Coach")
    assert (you.player.id, me.get("/v1/me")["handle"]) == (organiser.id, handle)


def test_a_wrong_password_costs_nothing_and_does_not_ask_twice(visit, me, organiser):
    you = visit("#/sign-in", me)
    sign_in(you, organiser.handle, "wide of the net")
    you.button("Switch account anyway").click()
    you.sees("main", "That handle or password is wrong.")
    assert you.token == me.token
    sign_in(you, organiser.handle)
    you.sees("main", "Playing as Coach")
    you.forgive("401")


def test_signing_out_of_the_only_key_warns_and_takes_the_other_tabs_along(visit, me):
    you = visit("#/settings", me)
    other_tab = you.page.context.new_page()
    other_tab.goto(you.url)
    expect(other_tab.locator("main")).to_contain_text("Playing as Home Ice")
    you.button("Sign out").click()
    you.sees("dialog", "you lose the account for good")
    you.audit()
    answer(you, "Sign out anyway")
    you.sees("#toasts", "You are signed out.")
    assert you.token is None
    expect(other_tab.locator("main")).to_contain_text("Played before?")


def test_a_limited_token_is_made_listed_and_revoked(visit, service, me):
    you = visit("#/settings", me)
    you.button("Make a token").click()
    you.page.get_by_label("What it is for").fill("<b>Chat</b>")
    you.page.get_by_label("read See your").check()
    you.page.get_by_label("When it expires").select_option("In a day")
    you.audit()
    you.button("Make token").click()
    program = Player(service, you.page.get_by_label("Token", exact=True).input_value())
    you.page.get_by_role("dialog", name="Your new token").get_by_label("Close").click()
    made = me.get("/v1/me/tokens")["items"][-1]
    life = datetime.fromisoformat(made["expires_at"]) - datetime.fromisoformat(made["created_at"])
    assert abs(life - timedelta(days=1)) < timedelta(minutes=1)
    assert program.get("/v1/me")["scopes"] == ["read", "play"]
    listed = panel(you, "Devices and tokens").locator(".device")
    expect(listed).to_contain_text(["Never expires", "Limited to read, play. Expires"])

    you.open(f"#/account/{program.token}").sees("main", "This token is a limited one")
    you.open("#/settings").button("Revoke: <b>Chat</b>").click()
    expect(listed).to_have_count(1)
    assert program.send("GET", "/v1/me").status_code == 401


def test_a_token_that_students_tokens_came_from_says_so_before_it_goes(visit, organiser):
    organiser.post("/v1/me/tokens", name="Old laptop")
    you = visit(player=organiser)

    def from_an_older_release(route):
        listed = organiser.get("/v1/me/tokens")
        route.fulfill(json=listed | {"items": [it | {"derived": 28} for it in listed["items"]]})

    you.page.route("**/v1/me/tokens", from_an_older_release)
    you.open("#/settings")
    for label in ("Sign out", "Sign out: Old laptop"):
        you.button(label).click()
        you.sees("dialog", "This also ends the tokens of 28 students")
        you.sees("dialog", "New links get them back in.")
        answer(you, "Not now")
    assert len(organiser.get("/v1/me/tokens")["items"]) == 2


def test_a_suspended_account_is_told_so_and_keeps_its_key(visit, service, me):
    def operator(command):
        done = cardhockey("admin", command, me.id, f"--data-dir={service.cwd / 'data'}")
        assert done.returncode == 0, done.stderr

    you = visit("#/new/classic", me)
    operator("suspend")
    you.sees("dialog", "Your account is suspended")
    you.audit()
    answer(you, "Not now")
    you.page.reload()
    answer(you, "Not now")
    you.button("Face off").click()
    you.sees("dialog", "this browser forgets the key")
    answer(you, "Not now")
    assert you.token == me.token

    operator("restore")
    you.open("#/").page.reload()
    you.sees("main", "Playing as Home Ice")
    you.forgive("403", "401")


def test_a_seat_is_kept_for_a_handle(visit, me, organiser):
    match = me.post("/v1/matches", seats=["me", "open", "open", "open"])["id"]
    host = visit(f"#/match/{match}", me)
    host.button("Invite a player").click()
    host.page.get_by_label("Their handle").fill("nobody_here")
    host.button("Invite").click()
    host.sees("dialog [role=alert]", "Nobody has that handle")
    answer(host, "Invite", Their_handle=f" @{organiser.handle.upper()} ")
    host.sees(".lineups", "Kept for Coach")

"""The inbox, and the alert that leads to a match from any screen."""

import re

import pytest
from playwright.sync_api import expect

from tests.processes import wait_for
from tests.web.people import PHONE, Player

MARKUP = "<img src=x onerror=alert(1)>"


def invite(host, guest, **terms):
    """The guest plays the second card."""
    return host.post("/v1/matches", seats=["me", "me", "me", f"player:{guest.id}"], **terms)["id"]


def section(visitor, title):
    return visitor.find("section").filter(has=visitor.page.get_by_role("heading", name=title))


@pytest.mark.main
def test_invitations_and_turns_come_and_go_and_are_answered_by_keyboard(visit, me, service):
    host = Player.register(service, MARKUP)
    you = visit("#/inbox", me)
    you.sees("main", "Nothing is waiting for you")
    accepted, cancelled = invite(host, me), invite(host, me, turn_seconds=30)
    entrants = [f"player:{me.id}", "bot:random"]
    cup = host.post("/v1/tournaments", name="Spring cup", entrants=entrants)["id"]
    ladder = host.post("/v1/ladders", name="Term ladder", registration="invited")["id"]
    host.post(f"/v1/ladders/{ladder}/entrants", entrants=entrants[:1])
    rows = you.find(".invitation")
    expect(rows).to_have_count(4)
    expect(you.link("Inbox")).to_have_attribute("data-count", "4")
    you.sees("main", f"Match with {MARKUP}")
    you.audit()

    host.post(f"/v1/matches/{cancelled}/cancel")
    expect(rows).to_have_count(3)
    for name in ("Spring cup", "Term ladder"):
        rows.filter(has_text=name).get_by_role("button", name="Decline").press("Enter")
        expect(rows.filter(has_text=name)).to_have_count(0)
    assert len(host.get(f"/v1/tournaments/{cup}")["entrants"]) == 1
    expect(you.button("Accept")).to_have_count(1)
    you.button("Accept").press("Enter")
    you.find(".rink").wait_for()
    assert you.shown_id == accepted

    you.follow("Inbox")
    expect(section(you, "Waiting for the others").locator(".entry")).to_have_count(1)
    host.move(accepted, **host.view(accepted)["legal_moves"][0])
    expect(section(you, "Your turn").locator(".entry")).to_have_count(1)
    me.move(accepted, **me.view(accepted)["legal_moves"][0])  # as if on another device
    expect(section(you, "Your turn")).to_have_count(0)
    expect(you.find("#alert")).to_be_empty()


@pytest.mark.main
def test_a_tournament_match_calls_its_player_from_another_screen(visit, me, rivals):
    terms = {"matches_per_pairing": 2, "matches_at_once": 1, "turn_seconds": 300}
    terms |= {"registration": "open", "entrants": ["bot:random"]}
    cup = rivals.post("/v1/tournaments", **terms)["id"]
    me.post(f"/v1/tournaments/{cup}/join")
    you = visit("#/history", me, size=PHONE)
    expect(you.find("#alert")).to_be_hidden()
    rivals.post(f"/v1/tournaments/{cup}/start")
    you.sees("#alert", re.compile(r"Your turn.*\d+ s"))
    expect(you.page).to_have_title("Your turn · History · Card Hockey")
    you.hears("Go to match is at the top of the page.")
    you.audit()
    you.page.mouse.wheel(0, 2000)
    expect(you.link("Go to match")).to_be_in_viewport(ratio=1)
    you.link("Go to match").press("Enter")
    you.sees(".bar", "Your turn")
    expect(you.find("#alert")).to_be_hidden()
    assert me.view(you.shown_id)["tournament"] == cup


def test_a_match_that_begins_or_waits_calls_from_another_table(visit, me, rivals):
    alone = me.post("/v1/matches", seats=["me"] * 4)["id"]
    match = me.post("/v1/matches", seats=["open", "me", "bot:random", "open"])["id"]
    you = visit(f"#/match/{match}", me, size=PHONE)
    you.follow("Inbox")
    you.sees("main", "2 seats open")
    rivals.post(f"/v1/matches/{match}/join", seat=3)
    you.sees("main", "1 seat open")
    expect(section(you, "Your turn").locator(".entry")).to_have_count(1)
    expect(you.find("#alert")).to_be_hidden()  # nobody waits for that one
    you.open(f"#/match/{alone}")
    rivals.post(f"/v1/matches/{match}/join", seat=0)
    you.sees("#alert", "Your match has begun")
    you.button("Dismiss").press("Enter")
    expect(you.find("#alert")).to_be_hidden()
    for _ in range(2):
        rivals.move(match, **wait_for(lambda: rivals.view(match)["legal_moves"], "a turn")[0])
    you.sees("#alert", "Your turn")
    you.follow("Go to match")
    assert you.shown_id == match


def test_resume_and_a_new_game_are_both_in_sight_on_a_phone(visit, me):
    for _ in range(3):
        me.post("/v1/matches", seats=["me"] * 4)
    you = visit("#/", me, size=PHONE)
    for control in (you.page.get_by_text("Resume"), you.link("Play Classic")):
        expect(control).to_be_in_viewport(ratio=1)
    you.follow("2 more in your inbox")
    expect(you.find(".entry")).to_have_count(3)

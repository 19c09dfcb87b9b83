"""Seats, names, invitations and rematches, as several friends see them at once."""

import re

import pytest
from playwright.sync_api import expect

from tests.web.people import PHONE, Player

OPEN = ["me", "open", "open", "open"]


def names(player, match):
    seats = player.view(match)["seats"]
    return [(seat["player"] or seat["invited"] or {}).get("name") for seat in seats]


@pytest.mark.main
def test_the_first_press_on_a_seat_counts_although_it_also_saves_the_name(visit, me):
    match = me.post("/v1/matches", seats=OPEN)["id"]
    guest = visit(f"#/match/{match}", size=PHONE)
    guest.button("Sit here, in seat 2").hover()
    guest.page.get_by_label("Your name").fill("Road Trip")
    guest.button("Sit here, in seat 2").hover()
    guest.page.mouse.down()
    guest.sees(".field-note", "Saved.")
    # Nor is it lost if the line-ups change meanwhile.
    view = f"/v1/matches/{match}"
    with guest.page.expect_response(lambda reply: reply.url.endswith(view) and reply.ok):
        me.post(f"{view}/join", seat=2)
    guest.page.mouse.up()
    guest.sees(".chair.mine", "Road Trip")
    assert names(me, match) == ["Home Ice", "Road Trip", "Home Ice", None]


def test_an_invited_friend_holds_one_seat_and_keeps_it_if_a_move_fails(visit, me, rivals):
    match = rivals.post("/v1/matches", seats=["me", f"player:{me.id}", "open", "open"])["id"]
    you = visit(f"#/match/{match}", me)
    you.button("Sit here, in seat 3").click()
    you.sees(".lineup[data-team=home]", "Home Ice")
    assert names(me, match) == ["Rival", None, "Home Ice", None]

    def overtake(route):
        rivals.post(f"/v1/matches/{match}/join", seat=3)
        route.continue_()

    you.page.route(f"**/{match}/*", overtake, times=1)
    you.button("Sit here, in seat 4").click()
    you.sees("#toasts", "Someone else has that seat.")
    assert names(me, match) == ["Rival", None, "Home Ice", "Rival"]
    you.forgive("409")


def test_a_name_is_saved_as_it_is_typed_and_reaches_the_others(visit, me, rivals):
    match = me.post("/v1/matches", seats=OPEN)["id"]
    rivals.post(f"/v1/matches/{match}/join", seat=2)
    host, guest = visit(f"#/match/{match}", me), visit(f"#/match/{match}", rivals)
    guest.page.get_by_label("Your name").fill("Five Hole")
    host.sees(".lineups", "Five Hole")
    host.button("Start with bots").click()
    host.sees(".seat[data-place=north]", "Five Hole")
    rivals.request("PATCH", "/v1/me/settings", {"name": "Top Shelf"})
    host.sees(".seat[data-place=north]", "Top Shelf")
    look = {"table_background": "pond", "card_back": "maple", "card_face": "plain"}
    me.request("PATCH", "/v1/me/settings", look)  # as if on another device
    expect(host.find(".rink")).to_have_attribute("style", re.compile("pond.*maple"))
    expect(host.find(".hand [data-face=plain]")).to_have_count(13)


def test_a_declined_seat_is_offered_to_someone_else(visit, service, me, rivals):
    me.move(me.host(rivals), type="resign")
    busy = Player.register(service, "Busy")
    match = me.post("/v1/matches", seats=["me", "open", "open", f"player:{busy.id}"])["id"]
    host = visit(f"#/match/{match}", me, size=PHONE)
    expect(host.button("Start with bots")).to_be_in_viewport()
    busy.post(f"/v1/matches/{match}/decline")
    host.sees("#toasts", "Busy is not coming.")
    host.button("Invite a player").click()
    host.choose("Whom?", "Rival")
    host.audit()
    host.button("Invite").click()
    host.sees(".lineups", "Kept for Rival")
    assert names(me, match) == ["Home Ice", None, None, "Rival"]


@pytest.mark.main
def test_a_cancelled_rematch_is_withdrawn_and_the_next_one_unites_everyone(visit, me, rivals):
    match = me.host(rivals)
    me.move(match, type="resign")
    host, guest = visit(f"#/match/{match}", me), visit(f"#/match/{match}", rivals)
    host.button("Rematch").click()
    expect(guest.button("Accept rematch")).to_be_visible()
    cancelled = host.shown_id
    host.button("Cancel match").click()
    host.sees("dialog", "This closes the table for you and for Rival.")
    host.button("Cancel it").click()
    expect(guest.button("Rematch")).to_be_visible()

    host.sees("h1", "Lobby")
    host.open(f"#/match/{cancelled}")
    guest.button("Rematch").click()
    host.button("Accept rematch").click()
    for each in (host, guest):
        expect(each.find(".hand .card")).to_have_count(13)
    assert host.shown_id == guest.shown_id not in (match, cancelled)


def test_a_friend_who_sat_out_sees_the_groups_offer_come_and_go(visit, service, me, rivals):
    third = Player.register(service, "Third")
    first = rivals.post("/v1/matches", seats=["me", "open", "open", "bot:random"])["id"]
    for each in (me, third):
        each.post(f"/v1/matches/{first}/join")
    rivals.move(first, type="resign")
    you = visit(f"#/match/{first}", me)
    second = rivals.post(f"/v1/matches/{first}/rematch")["id"]
    third.post(f"/v1/matches/{second}/join")
    rivals.post(f"/v1/matches/{second}/fill")
    expect(you.link("Watch rematch")).to_be_visible()
    rivals.move(second, type="resign")
    expect(you.button("Rematch")).to_be_visible()
    again = rivals.post(f"/v1/matches/{second}/rematch")["id"]
    you.button("Accept rematch").click()
    you.sees(".chair.mine", "Home Ice")
    assert (you.shown_id, names(me, again)) == (again, ["Rival", "Home Ice", "Third", None])


def test_accepting_a_rematch_that_has_just_been_cancelled_says_so(visit, me, rivals):
    match = me.host(rivals)
    me.move(match, type="resign")
    again = rivals.post(f"/v1/matches/{match}/rematch")["id"]
    you = visit(f"#/match/{match}", me)

    def cancel_first(route):
        rivals.post(f"/v1/matches/{again}/cancel")
        route.continue_()

    you.page.route(f"**/{again}/join", cancel_first, times=1)
    you.button("Accept rematch").click()
    you.sees("#toasts", "That rematch was called off.")
    expect(you.button("Rematch")).to_be_visible()
    assert me.get(f"/v1/matches/{match}/rematch") == {"match": None}
    you.forgive("409")

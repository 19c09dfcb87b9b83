import re

import pytest
from playwright.sync_api import expect

from tests.processes import wait_for
from tests.web.keyboard import play_to_the_end
from tests.web.people import PHONE

NO_CALLS = "AH 2H 3H 4H 5H 6H 7H 8H 9H TH QH KH AS 2S 3S 4S"


def play_first_hand(match, me, rivals, seat):
    """Seat 3 deals four, and nothing matches."""
    (me if seat == 3 else rivals).move(match, type="deal", size=4)
    for turn, card in enumerate(NO_CALLS.split()):
        (me if turn % 4 == seat else rivals).play(match, card)


def test_a_whole_match_is_played_by_keyboard(visit, me):
    you = visit("#/new/pub", me)
    you.page.get_by_label("The puck lapses").check()
    you.button("Face off").click()
    you.find(".rink").wait_for()

    def check(table, view):
        holder = {"home": "United States", "away": "Canada", None: "Loose"}[view["puck"]]
        assert (table["display"], table["pile"]) == (holder, view["ice"])
        assert (table["hand"], table["score"]) == (view["seats"][1]["hand"], view["score"])

    asked = play_to_the_end(you, check)

    view = me.view(you.shown_id)
    assert (view["status"], view["options"]) == ("finished", {"puck_lapses": True})
    assert {"Deal 4", "Deal 5"} <= set(asked)
    you.forgive("409")  # on a slow machine the bot may deal just before our sweep
    tally = [str(seat[kind]) for seat in view["seats"] for kind in ("drinks", "shotguns")]
    expect(you.find(".tab td")).to_have_text(tally)


@pytest.mark.main
def test_each_call_is_announced_with_the_puck_and_the_drinks(visit, me, rivals):
    match = me.host(rivals, ruleset="pub", top="5H 5S JD 9C 9H 9S 9D")
    rivals.move(match, type="deal", size=4)
    you = visit(f"#/match/{match}", me)
    you.sees(".display", "Puck Loose")
    you.play("5H")
    rivals.play(match, "5S")
    you.hears("Pass!United States have the puck.Drink 1, Home Ice and Rival 19. Rival 4 fetches.")
    rivals.play(match, "JD", "9C")
    you.hears("Steal!Canada have the puck.")
    you.sees(".display", "Puck Canada")
    you.play("9H")
    you.sees(".banner.goal", "Drink 2!")
    you.button("Play on").click()
    rivals.play(match, "9S", "9D")
    you.hears("Check!")
    you.hears("Rumble!Shotgun 1, Rival 4 and Rival 27.")
    expect(you.find(".tab td")).to_have_text(["3", "0", "3", "1"] * 2)
    you.sees(".tab", "Rival 4 is Skippy, and fetches the drinks.")
    you.audit()

    you.follow("Settings")
    you.page.get_by_label("Penalty minutes").check()
    you.follow("Back to the table")
    expect(you.find(".tab td")).to_have_text(["6", "11"] * 2)
    assert not re.search("drink|shotgun", you.find("main").inner_text(), re.IGNORECASE)


@pytest.mark.main
def test_skippy_sweeps_by_hand_and_drinks_for_the_cards_missed(visit, me, rivals):
    match = me.host(rivals, seat=1, ruleset="pub", top=NO_CALLS)
    play_first_hand(match, me, rivals, seat=1)
    you = visit(f"#/match/{match}", me)
    you.sees(".bar", "Skippy, clean the ice!")
    ice, mouse = you.find(".pile").bounding_box(), you.page.mouse
    mouse.move(ice["x"], ice["y"] + ice["height"] / 2)
    mouse.down()
    mouse.move(ice["x"] + ice["width"], ice["y"] + ice["height"] / 2)
    you.hears("Home Ice sweeps")
    expect(you.find("[data-swept]")).to_have_count(0)

    left = me.view(match)["ice"]
    assert 1 < len(left) < 16
    wait_for(lambda: you.table()["pile"] == left, "the swept cards to go")
    rivals.move(match, type="deal", size=4)  # before the finger has lifted
    you.hears(f"Home Ice missed {len(left) - 1} card")
    expect(you.find(".pile .card")).to_have_count(1)
    assert me.view(match)["seats"][1]["drinks"] == 1


def test_skippy_sees_the_seconds_run_out(visit, me, rivals):
    match = me.host(rivals, seat=1, ruleset="pub", top=NO_CALLS)
    you = visit("#/nowhere", me, size=PHONE)
    # Five seconds could be over before a slow machine has drawn the table.
    patient = me.get("/v1/server") | {"skippy_seconds": 600}
    you.page.route("**/v1/server", lambda route: route.fulfill(json=patient))
    you.page.reload()
    play_first_hand(match, me, rivals, seat=1)
    you.open(f"#/match/{match}")
    countdown = you.page.get_by_role("timer")
    expect(countdown).to_be_in_viewport(ratio=1)
    first = countdown.inner_text()
    you.audit()
    expect(countdown).not_to_have_text(first)
    sooner, later = (int(text.removesuffix(" s")) for text in (first, countdown.inner_text()))
    assert 400 < later < sooner <= 600


def test_skippy_sweeps_everything_with_one_key(visit, me, rivals):
    match = me.host(rivals, seat=1, ruleset="pub", top=NO_CALLS)
    play_first_hand(match, me, rivals, seat=1)
    you = visit(f"#/match/{match}", me)
    expect(you.button("Sweep")).to_be_focused()
    you.page.keyboard.press("Enter")
    you.hears("Home Ice cleans the ice.")
    assert me.view(match)["ice"] == ["4S"]


def test_anyone_else_who_touches_the_ice_is_caught_once(visit, me, rivals):
    match = me.host(rivals, ruleset="pub", top=NO_CALLS)
    rivals.move(match, type="deal", size=4)
    me.play(match, "AH")
    you = visit(f"#/match/{match}", me)
    you.find(".pile .card").click()
    you.hears("Home Ice touched the ice!Drink 1, Home Ice.")
    you.button("Touch the ice").click()
    you.sees("#toasts", "caught once already")
    assert me.view(match)["seats"][0]["drinks"] == 1


def touch_comes_too_late(you, me, match):
    assert len(you.table()["pile"]) == 16
    you.find(".pile .card").last.click()
    you.sees("#toasts", "Play had moved on, so that touch did not count.")
    assert me.events(match, "ice_touched") == []


def test_a_touch_does_not_count_in_a_hand_that_the_table_has_yet_to_show(visit, me, rivals):
    match = me.host(rivals, ruleset="pub", top=NO_CALLS)
    play_first_hand(match, me, rivals, seat=0)
    you = visit(player=me, pace="relaxed")
    you.page.clock.install(time=0)
    you.page.clock.pause_at(3600)
    you.open(f"#/match/{match}")
    rivals.move(match, type="deal", size=4)
    expect(you.page).to_have_title("Your turn · Card Hockey")
    touch_comes_too_late(you, me, match)


def test_a_touch_does_not_count_in_a_hand_that_the_page_has_yet_to_hear_of(visit, me, rivals):
    match = me.host(rivals, ruleset="pub", top=NO_CALLS)
    play_first_hand(match, me, rivals, seat=0)
    you, withheld = visit(player=me), []

    def withhold_events(page_side):
        page_side.connect_to_server().on_message(
            lambda text: (withheld.append if "cards_dealt" in text else page_side.send)(text)
        )

    you.page.route_web_socket(re.compile("/v1/me/socket"), withhold_events)
    you.page.reload()
    you.open(f"#/match/{match}")
    rivals.move(match, type="deal", size=4)
    wait_for(lambda: you.table() and withheld, "the deal")
    touch_comes_too_late(you, me, match)


def test_the_dealer_gives_skippy_a_few_seconds(visit, me, rivals):
    match = me.host(rivals, seat=3, ruleset="pub", top=NO_CALLS)
    play_first_hand(match, me, rivals, seat=3)
    you = visit(player=me)
    you.page.clock.install(time=0)
    you.page.clock.pause_at(3600)
    you.open(f"#/match/{match}")
    you.sees(".bar", "Skippy has 5 s")
    you.page.clock.run_for(4000)
    expect(you.button("Deal 5")).to_be_disabled()
    you.page.clock.run_for(1500)
    expect(you.button("Deal 5")).to_be_enabled()
    you.page.clock.resume()
    you.button("Deal 5").click()
    expect(you.find(".hand .card")).to_have_count(5)


def test_a_level_match_goes_to_sudden_death(visit, me):
    match = me.stage("pub", lambda match: match.reason == "sudden_death")
    overtime = me.events(match, "period_started")[3]["version"]
    you = visit(f"#/replay/{match}?at={overtime}", me)
    you.sees(".period", "Sudden death")
    you.open(f"#/match/{match}")
    you.sees(".result", "In sudden death")

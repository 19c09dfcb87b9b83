"""People in tournaments, and standings that explain themselves."""

import pytest
from playwright.sync_api import expect

from tests.web.course.steps import answer, figures, panel
from tests.web.people import PHONE


def test_people_in_a_tournament_get_one_match_an_alert_and_time_to_play(visit, organiser, rivals):
    host = visit("#/organise", organiser)
    host.page.get_by_label("Open registration").check()
    expect(host.page.get_by_label("Matches at once")).to_have_value("1")
    expect(host.page.get_by_label("Seconds for each move")).to_have_value("60")
    host.page.get_by_label("Seconds for each move").fill("90")
    host.page.get_by_label("Matches a pairing").fill("2")
    host.button("Create tournament").click()
    host.sees("main", "90 seconds for each move. A player has one match at a time.")
    expect(host.find("main .notice:visible")).to_have_count(0)
    path = f"/v1/tournaments/{host.shown_id}"
    seeding = [each["name"] for each in organiser.get(path)["entrants"]]
    assert seeding == ["Expert", "Counter", "Greedy", "Random"]

    for name in seeding[:2]:
        organiser.post(f"{path}/withdraw", entrant=f"bot:{name.lower()}")
    player = visit(f"#/tournament/{host.shown_id}", rivals, size=PHONE)
    player.button("Enter").press("Enter")
    player.button("Withdraw").wait_for()
    player.follow("Settings")
    host.button("Start").click()
    player.follow("Go to match")
    player.find(".hand[data-live]").wait_for()
    [match] = rivals.get("/v1/me/matches?status=playing")["items"]
    assert (match["id"], match["turn_seconds"]) == (player.shown_id, 90)
    organiser.post(f"{path}/cancel")


def test_forfeits_are_explained_and_the_organiser_has_them_played_again(visit, me, rivals):
    terms = {"registration": "open", "matches_per_pairing": 2, "turn_seconds": 1}
    cup = me.post("/v1/tournaments", entrants=["me"], **terms)["id"]
    player = visit(f"#/tournament/{cup}", rivals)
    player.sees("main .notice:visible", "This pace is meant for programs.")
    player.button("Enter").click()
    player.button("Withdraw").wait_for()
    host = visit(f"#/tournament/{cup}", me)
    host.button("Start").press("Enter")

    host.sees("main", "Finished")
    expect(panel(host, "Matches").locator(".tag")).to_have_text(["Both forfeited"] * 2)
    host.sees(".notes", "A side forfeits a match at its third missed turn")
    host.audit()
    forfeited = me.get(f"/v1/tournaments/{cup}/matches")["items"][0]["id"]
    player.open(f"#/match/{forfeited}")
    player.sees(".banner.result h2", "Both sides forfeited")
    player.open("#/history")
    player.sees("main", "Both forfeited")

    host.button("Replay forfeits").press("Enter")
    expect(host.page.get_by_label("Seconds for each move")).to_have_value("60")
    answer(host, "Play them again")
    host.sees("main", "0 of 2 matches played")
    expect(panel(host, "Matches").locator(".tag")).to_have_text(["Your match"])
    [again] = rivals.get("/v1/me/matches?status=playing")["items"]
    assert (again["turn_seconds"], again["id"] == forfeited) == (60, False)
    rivals.move(again["id"], type="resign")
    host.sees("main", "1 of 2 matches played")  # so the page follows it again
    me.post(f"/v1/tournaments/{cup}/cancel")


def test_byes_tie_breaks_and_intervals_are_written_out(visit, me):
    bots = ["bot:counter", "bot:greedy", "bot:random"]
    cup = me.post("/v1/tournaments", format="swiss", entrants=bots, matches_per_pairing=2)["id"]
    you = visit(f"#/tournament/{cup}")
    you.sees("main", "Finished")
    you.sees(".notes", "It is worth 2 points")
    you.sees(".notes", "then by the opponents' points (Buchholz), then by goal difference")
    rows = me.get(f"/v1/tournaments/{cup}")["standings"]
    table = you.page.get_by_role("group", name="Standings")
    expect(table.locator("thead th").last).to_have_text("Byes")
    expect(table.locator("td:last-child")).to_have_text([str(row["byes"]) for row in rows])
    for shown, row in zip(you.find(".rating small").all(), rows, strict=True):
        expect(shown).to_be_visible()
        assert figures(shown) == pytest.approx([row["rating_low"], row["rating_high"]], abs=0.5)


def test_the_list_of_matches_goes_on_updating_after_show_more(visit, me):
    terms = {"matches_per_pairing": 14, "matches_at_once": 14, "turn_seconds": 600}
    cup = me.post("/v1/tournaments", entrants=["me", "bot:random"], **terms)["id"]
    me.post(f"/v1/tournaments/{cup}/start")
    you = visit(f"#/tournament/{cup}")
    you.button("Show more").click()
    tags = panel(you, "Matches").locator(".tag")
    expect(tags).to_have_text(["Watch"] * 14)
    first, *_, last = me.get(f"/v1/tournaments/{cup}/matches")["items"]
    for match in (first, last):
        me.move(match["id"], type="resign")
    expect(tags).to_have_text(["Resigned", *["Watch"] * 12, "Resigned"])
    me.post(f"/v1/tournaments/{cup}/cancel")

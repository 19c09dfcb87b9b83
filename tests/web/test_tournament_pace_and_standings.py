"""People in tournaments, and standings that explain themselves."""

import pytest
from playwright.sync_api import expect

from tests.processes import wait_for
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
    player.sees("#alert", "You forfeited")
    forfeited = me.get(f"/v1/tournaments/{cup}/matches")["items"][0]["id"]
    player.open(f"#/match/{forfeited}")
    player.sees(".banner.result h2", "Both sides forfeited")
    player.follow("Standings")
    player.open("#/history")
    player.sees("main", "Both forfeited")
    player.page.goto(f"{player.url}/healthz")
    presence = f"/v1/tournaments/{cup}/presence"
    wait_for(lambda: not me.get(presence)["entrants"][1]["connected"], "the socket to close")

    host.button("Replay forfeits").press("Enter")
    expect(host.page.get_by_label("Seconds for each move")).to_have_value("60")
    answer(host, "Play them again")
    host.sees("main", "waits for both sides to connect")
    player.open("#/")
    expect(panel(host, "Matches").locator(".tag")).to_have_text(["Your match"])
    [again] = rivals.get("/v1/me/matches?status=playing")["items"]
    assert (again["turn_seconds"], again["id"] == forfeited) == (60, False)
    rivals.move(again["id"], type="resign")
    host.sees("main", "1 of 2 matches played")  # so the page follows it again
    me.post(f"/v1/tournaments/{cup}/cancel")


def test_a_head_to_head_fills_and_its_forfeits_and_verdict_read_plainly(visit, me, organiser):
    terms = {"format": "head_to_head", "registration": "open", "entrants": ["bot:random"]}
    cup = me.post("/v1/tournaments", turn_seconds=1, matches_per_pairing=2, **terms)["id"]
    you = visit(f"#/tournament/{cup}", organiser, size=PHONE)
    you.button("Enter").wait_for()
    me.post(f"/v1/tournaments/{cup}/join")
    you.sees("main", "Every place is taken.")
    expect(you.button("Enter")).to_have_count(0)
    me.post(f"/v1/tournaments/{cup}/start")

    terms = {"entrants": ["bot:counter", "bot:random"], "sprt": {"elo0": 0, "elo1": 100}}
    terms |= {"format": "head_to_head", "matches_per_pairing": 200, "seed": "clear"}
    duel = organiser.post("/v1/tournaments", **terms)["id"]
    you.open(f"#/organise/{duel}").sees("main", "clear: Counter is stronger than Random.")
    you.button("Delete").click()
    you.sees("dialog", "replays of all its matches between bots, and every link to them")

    wait_for(lambda: me.get(f"/v1/tournaments/{cup}")["status"] == "finished", "the forfeits")
    loser = visit("#/history", me, size=PHONE)
    row = loser.find(".finder .entry").first
    expect(row.locator(".tag")).to_have_text("Forfeited")
    assert sorted(row.locator(".tally").all_inner_texts()) == ["Forfeit", "Won"]
    row.click()
    loser.page.get_by_role("slider").press("End")
    loser.sees(".caption", "win by forfeit.")
    loser.open(f"#/match/{loser.shown_id}").sees(".result h2", "You forfeited")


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

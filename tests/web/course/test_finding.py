"""From a ladder's standings to any of its matches, and watching them."""

import re

import pytest
from playwright.sync_api import expect

from tests.processes import wait_for
from tests.runners.uploads import STARTER
from tests.web.course.steps import download, panel, upload
from tests.web.people import PHONE


@pytest.fixture
def ladder(rivals):
    return rivals.post(
        "/v1/ladders", name="Open ice", registration="open", visibility="public", house_bots=[]
    )["id"]


def play_on(ladder, player):
    path = f"/v1/ladders/{ladder}"
    player.post(f"{path}/entries", submission=upload(player, STARTER))
    return wait_for(
        lambda: (it := player.get(path))["played"] and it["settled"] and it, "play to end"
    )


def test_four_clicks_reach_the_leaders_biggest_comeback_and_its_twin(visit, me, ladder):
    leader, second, *_ = play_on(ladder, me)["standings"]
    matches = me.get(f"/v1/ladders/{ladder}/matches?limit=200")["items"]
    won = [each for each in matches if each.get(each["winner"]) == leader["entrant"]]
    best = max(won, key=lambda each: (each["comeback"], each["number"]))

    you = visit(f"#/ladder/{ladder}", size=PHONE)
    you.audit()
    panel(you, "Standings").get_by_role("link").first.click()
    you.button(second["name"]).click()
    expect(panel(you, "Biggest comebacks")).to_contain_text(f"Against {second['name']}")
    you.audit()
    panel(you, "Biggest comebacks").get_by_role("link").first.click()
    expect(you.page).to_have_url(re.compile(best["id"]))
    you.follow("Twin")
    assert you.shown_id == best["twin"]

    parting = me.get(f"/v1/matches/{best['id']}/twin")["twin"]["twin_version"]
    expect(you.find(".table")).to_have_attribute("data-version", str(parting))
    you.button("Next goal").click()
    you.button("First difference").click()
    expect(you.find(".table")).to_have_attribute("data-version", str(parting))
    you.audit()

    you.find(".sidebar a[href^='#/bot/']").click()
    expect(panel(you, "Against each opponent")).to_contain_text("Greedy")
    expect(panel(you, "Ratings")).to_contain_text("Open ice")
    you.audit()
    you.follow("Its owner")
    you.sees("h1", "Home Ice")
    expect(panel(you, "Ratings")).to_contain_text("v1")


def test_a_ladders_page_follows_its_stream_and_remembers_its_filters(visit, me, ladder):
    you, asked = visit(f"#/ladder/{ladder}"), []
    played = play_on(ladder, me)["played"]
    expect(you.find(".finder .entry").first).to_contain_text(f"Match {2 * played}")
    expect(you.find("main")).not_to_contain_text("Provisional")

    you.page.get_by_label("Played by").select_option(label="Home Ice")
    you.page.get_by_label("Result").select_option("loss")
    lost = me.get(f"/v1/ladders/{ladder}/matches?entrant=me&result=loss")["items"]
    you.page.clock.install()
    you.page.reload()
    expect(you.page.get_by_label("Result")).to_have_value("loss")  # so the page has loaded
    expect(you.find(".finder .entry")).to_have_count(len(lost))
    you.page.on("request", lambda request: asked.append(request.url))
    # Longer than a poll's pause, but too short for the stream's real heartbeats to seem late.
    you.page.clock.run_for(12_000)
    you.page.evaluate("fetch('healthz').then(() => {})")  # by when any poll has been seen
    if lost:
        _, sheet = download(you, you.button("These as CSV"))
        assert sheet.count(b"\n") == 1 + len(lost)
    assert [url for url in asked if url.endswith(ladder)] == []


def test_watch_plays_one_match_after_another(visit, me):
    cup = me.post("/v1/tournaments", entrants=["bot:counter", "bot:greedy"], matches_per_pairing=4)
    wait_for(lambda: me.get(f"/v1/tournaments/{cup['id']}")["status"] == "finished", "the end")
    you = visit(f"#/tournament/{cup['id']}")
    you.page.clock.install()
    you.follow("Watch")
    you.sees(".sidebar", "Latest · Match 4")
    expect(panel(you, "Standings")).to_contain_text("Counter")
    you.page.clock.run_for(40_000)
    expect(you.find(".sidebar")).not_to_contain_text("Match 4")
    shown = you.find(".sidebar .hint a").inner_text()
    you.button("Next match").click()
    expect(you.find(".sidebar")).not_to_contain_text(shown)
    you.button("Pause").click()
    you.audit()

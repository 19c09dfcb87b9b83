import re

import pytest
from playwright.sync_api import expect

from tests.processes import wait_for

FOLD = """async ([ruleset, events]) => {
    const { Timeline } = await import("/static/js/replay/timeline.js");
    return new Timeline(ruleset, events).positions;
}"""


def shows(you, me, match, version, seat):
    expect(you.find(".table")).to_have_attribute("data-version", str(version))
    view, table = me.get(f"/v1/matches/{match}?at={version}&seat=all"), you.table()
    assert (table["hand"], table["score"]) == (view["seats"][seat]["hand"], view["score"])


@pytest.mark.main
def test_a_replay_is_stepped_scrubbed_linked_to_and_branched(visit, me):
    match = me.stage("classic")
    plays = me.events(match, "card_played")
    goals = [play["version"] for play in plays if play["call"] == "goal"]
    you = visit(f"#/replay/{match}", me)
    expect(you.find(".open-hand .chip")).to_have_count(39)

    you.button("Step forward").click()
    shows(you, me, match, plays[0]["version"], 0)
    you.page.keyboard.press("ArrowRight")
    shows(you, me, match, plays[1]["version"], 0)
    you.page.get_by_role("slider").press("End")
    you.sees(".period", "Final")
    you.button("Previous goal").click()
    shows(you, me, match, goals[-1], 0)
    you.page.get_by_role("slider").fill("30")
    version = plays[29]["version"]
    shows(you, me, match, version, 0)

    you.page.get_by_label("Look as").select_option("1")
    expect(you.find(".open-hand")).to_have_count(0)
    expect(you.page).to_have_url(f"{you.url}/#/replay/{match}?at={version}&seat=1")
    you.page.reload()
    shows(you, me, match, version, 1)

    you.button("Play on from here").click()
    you.audit()
    you.button("Take the seat").click()
    you.find(".hand[data-live]").wait_for()
    branch = me.view(you.shown_id)
    assert (branch["branched_from"], branch["played"]) == (match, [p["card"] for p in plays[:30]])
    you.play(you.table()["hand"][0])


def test_autoplay_runs_until_it_is_paused(visit, me):
    you = visit(f"#/replay/{me.stage('pub')}")
    slider = you.page.get_by_role("slider")
    you.button("Play").click()
    wait_for(lambda: int(slider.input_value()) >= 3)
    you.button("Pause").click()
    expect(you.button("Play")).to_be_visible()


def test_the_chart_marks_each_mistake_and_leads_to_it(visit, me):
    match = me.stage("classic")
    you = visit(f"#/replay/{match}")
    you.find(".chart .mistake").first.wait_for()
    mistakes = [p for p in me.get(f"/v1/matches/{match}/analysis")["plays"] if p["mistake"]]
    expect(you.find(".chart .mistake")).to_have_count(len(mistakes))

    first = next(play for play in mistakes if play["seat"] == 1)
    you.page.get_by_role("button", name="by Greedy 4: show the next").click()
    shows(you, me, match, first["version"], 0)
    expect(you.find(".caption .chip")).to_have_attribute("data-card", first["best"])
    you.audit()
    you.find(".chart").click()
    you.sees(".period", "Round 2")

    you.open(f"#/replay/{match}?at={first['version']}").button("Retry").click()
    you.button("Take the seat").click()
    expect(you.playable(first["best"])).to_be_visible()


def test_a_downloaded_replay_uploads_again_as_windows_saves_it(visit, me, tmp_path):
    match = me.stage("pub")
    you = visit(f"#/replay/{match}")
    with you.page.expect_download() as download:
        you.button("Download").click()
    text, file = download.value.path().read_text(), tmp_path / "replay.json"
    you.follow("History")

    file.write_text(text[:900])
    you.find("input[type=file]").set_input_files(file)
    you.sees("#toasts", "cut off")
    you.forgive("400")

    file.write_text(text, encoding="utf-16")
    you.find("input[type=file]").set_input_files(file)
    expect(you.page).to_have_url(re.compile("#/replay/"))
    you.page.get_by_role("slider").press("End")
    assert you.table()["score"] == me.view(match)["score"]
    assert me.view(you.shown_id)["imported"]


@pytest.mark.parametrize("ruleset", ["classic", "pub"])
def test_the_clients_fold_agrees_with_the_server_after_every_move(visit, me, ruleset):
    match = me.stage(ruleset)
    events = me.get(f"/v1/matches/{match}/replay")["events"]
    positions = visit().page.evaluate(FOLD, [ruleset, events])
    moves = [event["version"] - 1 for event in events if "substitute" in event]
    assert len(moves) >= 156
    for version in [*moves, len(events)]:
        view, folded = me.get(f"/v1/matches/{match}?at={version}&seat=all"), positions[version]
        served = {name: view[name] for name in view.keys() & folded.keys()}
        served["pile"] = view["table"] if ruleset == "classic" else view["ice"]
        served["counts"] = [seat["cards"] for seat in view["seats"]]
        for name in view["seats"][0].keys() & folded.keys() - {"hand"}:
            served[name] = [seat[name] for seat in view["seats"]]
        assert {name: folded[name] for name in served} == served
        assert [hand or [] for hand in folded["hands"]] == [s["hand"] for s in view["seats"]]

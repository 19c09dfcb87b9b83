"""The analysis beside a replay, and the replay's controls on small screens."""

import pytest
from playwright.sync_api import expect

from tests.processes import wait_for
from tests.web.people import PHONE, Player


def analysis_of(player, match):
    path = f"/v1/matches/{match}/analysis"
    wait_for(lambda: "margin" in player.get(path), "the analysis")
    return player.get(path)


@pytest.fixture(scope="module")
def studied(service):
    """A classic match among bots, with its analysis."""
    player = Player.register(service, "Student")
    match = player.stage("classic")
    return match, analysis_of(player, match)


def stands_at(you, version):
    expect(you.find(".table")).to_have_attribute("data-version", str(version))


def signed(goals):
    return pytest.approx(goals, abs=0.051)


def parts_shown(you):
    texts = you.find(".split .part").all_inner_texts()
    return [float(text.partition("±")[0].replace("\N{MINUS SIGN}", "-")) for text in texts]


@pytest.mark.main
def test_the_split_and_the_chances_are_shown_and_lead_to_the_table(visit, studied):
    match, analysis = studied
    margin, chances = analysis["margin"], analysis["chances"]
    you = visit(f"#/replay/{match}")
    you.sees(".summary", analysis["summary"])
    parts = ("seating", "deal", "decisions", "remainder")
    assert parts_shown(you) == [signed(margin[part]) for part in parts]
    for goals in filter(None, parts_shown(you)):
        you.sees(".summary", f" {abs(goals):.1f}")
    expect(you.find(".luck")).not_to_contain_text("not played")
    you.page.get_by_text("By round and player").press("Enter")
    expect(you.page.get_by_role("group", name="Play by player").locator("td")).to_have_count(4)

    chart = you.find(".chances")
    chart.press("PageUp")
    chart.press("ArrowLeft")
    stands_at(you, chances[8]["version"])
    shown = int(you.find(".chances [data-team=home] b").inner_text().rstrip("%"))
    assert shown == pytest.approx(100 * chances[8]["home"], abs=0.51)
    chart.press("End")
    you.sees(".period", "Final")
    you.sees(".chances .legend", "100%")
    you.find(".chances svg").click()
    you.sees(".period", "Round 2")

    worst = max((play for play in analysis["plays"] if play["mistake"]), key=lambda p: p["loss"])
    you.button("Worst mistake").click()
    stands_at(you, worst["version"])
    expect(you.find(".caption .chip")).to_have_attribute("data-card", worst["best"])
    expect(you.button("Your worst")).to_have_count(0)
    you.audit()


def test_a_player_is_told_from_their_own_side_and_led_to_their_own_mistake(visit, me, rivals):
    match = me.host(rivals, seat=3, top="5H 5S 2H 2S  3H 9H 2C 2D  3S 5D 3C 3D  4S 5C")
    rivals.play(match, "5H")
    me.play(match, "9H")  # it passes up a goal that nobody could answer
    me.move(match, type="resign")
    analysis = analysis_of(me, match)
    margin = analysis["margin"]
    assert analysis["plays"][-1]["mistake"]
    you = visit(f"#/replay/{match}", me, size=PHONE)
    you.sees(".summary", "Your side was level when the match ended early")
    assert parts_shown(you)[:2] == [signed(-margin["seating"]), signed(-margin["deal"])]
    you.sees(".luck", "takes back what was not played")
    you.button("Your worst").click()
    you.sees(".caption", "Home Ice plays the 9 of hearts. Mistake")
    expect(you.find(".caption")).to_be_in_viewport()
    you.button("Play on from here").click()
    you.sees("dialog", "just before the 9 of hearts")
    you.button("Take the seat").click()
    you.playable("9H").wait_for()


def test_the_controls_are_on_the_screen_at_any_size(visit, studied):
    """A mistake has the longest caption, and the first has the fullest hands."""
    match, analysis = studied
    first = next(play for play in analysis["plays"] if play["mistake"])
    you = visit(f"#/replay/{match}?at={first['version']}")
    you.button("Retry").wait_for()
    for width, height in (800, 360), (640, 320), (360, 640), (320, 568), (1024, 560), (1280, 800):
        you.page.set_viewport_size({"width": width, "height": height})
        for control in you.find(".bar :is(button, input)").all():
            expect(control, f"at {width} by {height}").to_be_in_viewport(ratio=0.99)

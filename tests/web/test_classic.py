from itertools import pairwise

import pytest
from playwright.sync_api import expect

from tests.processes import wait_for
from tests.web.keyboard import play_to_the_end, rank_name
from tests.web.people import PHONE


@pytest.mark.main
def test_a_first_visit_is_dealt_in_with_two_clicks_and_plays_a_whole_match_by_keyboard(visit):
    you = visit()
    assert you.page.evaluate("isSecureContext") is False
    you.audit()
    you.follow("Play Classic")
    you.button("Face off").click()
    expect(you.find(".hand .card")).to_have_count(13)

    def check(table, view):
        assert table == {
            "hand": view["seats"][0]["hand"],
            "pile": view["table"],
            "score": view["score"],
            "period": f"Round {view['period']} of 3",
            "display": rank_name(view["match_rank"]),
        }

    asked = play_to_the_end(you, check)

    match = you.shown_id
    view = you.player.view(match)
    home, away = view["score"].values()
    assert (view["reason"], asked.count("card")) == ("full_time", 39)
    assert asked.count("goal") == home + away
    verdicts = {"home": "You win!", "away": "United States win", "draw": "a draw"}
    you.sees(".result h2", verdicts[view["winner"]])
    you.sees(".result .final", f"{home} \N{EN DASH} {away}")
    you.audit()

    you.follow("History")
    you.sees(".finder .entry", {"home": "Won", "away": "Lost", "draw": "Draw"}[view["winner"]])
    wait_for(lambda: you.player.get("/v1/players/me/statistics")["classic"]["matches"])
    you.page.reload()
    you.sees(".figures", f"Goals{home}\N{EN DASH}{away}")
    you.audit()
    you.page.get_by_role("combobox", name="Game").select_option("pub")
    expect(you.find(".finder .entry")).to_have_count(0)


def test_cycling_a_side_skips_the_other_country_and_the_matchup_is_remembered(visit):
    you = visit("#/new/classic")
    you.audit()
    yours, theirs = you.find("[data-team=home] .pick"), you.find("[data-team=away] .pick")
    seen = []
    for _ in range(11):
        you.button("Your side: next country").press("Enter")
        seen.append(yours.inner_text().title())
    assert (seen[0], seen[-1], len(set(seen))) == ("Russia", "Canada", 11)
    assert "United States" not in seen

    you.button("Opposition: previous country").click()
    expect(theirs).to_have_text("Finland")
    wait_for(lambda: you.token)
    wait_for(lambda: you.player.get("/v1/me/settings")["away_country"] == "FI")
    you.page.reload()
    expect(you.find(".pick")).to_have_text(["Canada", "Finland"])

    you.choose("level", "Counter")
    you.choose("Time for each move", "60 s")
    you.button("Face off").click()
    expect(you.find(".side[data-team=away] .flag")).to_have_attribute("alt", "Finland")
    view = you.player.view(you.shown_id)
    assert [seat["bot"]["id"] for seat in view["seats"][1:]] == ["counter"] * 3
    assert view["turn_seconds"] == 60


def test_my_partner_is_opposite_and_wears_my_flag_whichever_seat_i_hold(visit, me, rivals):
    you = visit(player=me)
    for seat in range(4):
        you.open(f"#/match/{me.host(rivals, seat)}")
        for steps, place in enumerate(("south", "west", "north", "east")):
            there, sitter = (seat + steps) % 4, you.find(f".seat[data-place={place}]")
            expect(sitter).to_have_attribute("data-seat", str(there))
            country = ("Canada", "United States")[there % 2]
            expect(sitter.locator(".flag")).to_have_attribute("alt", country)


def test_a_goal_waits_to_be_acknowledged_and_then_the_table_clears(visit, me, rivals):
    match = me.host(rivals, top="7H 7S 3D JC")
    you = visit(f"#/match/{match}", me, size=PHONE, has_touch=True)
    you.sees(".display", "Blocked")
    rivals.play(match, "7H")
    you.sees(".display", "Match rank 7")
    rivals.play(match, "7S")
    you.hears("plays the 7 of spades. Goal for United States! Canada 0, United States 1.")
    you.audit()
    assert you.table()["pile"] == ["7H", "7S"]
    expect(you.playable("3D")).to_have_count(0)

    you.button("Play on").tap()
    you.hears("Your turn. There is no rank to match.")
    assert you.table()["pile"] == []
    you.audit()
    you.playable("3D").tap(position={"x": 15, "y": 20})
    you.sees(".display", "Match rank 3")
    rivals.play(match, "JC")
    you.hears("plays the Jack of clubs. Blocked!")
    you.sees(".display", "Blocked")


def test_a_goal_does_not_hide_that_it_is_my_turn(visit, me, rivals):
    mine, theirs = (me.host(rivals, seat, top="7H 7S") for seat in (0, 1))
    you = visit(f"#/match/{mine}", me, size=PHONE)
    rivals.play(mine, "7H", "7S")
    you.sees(".banner", "Goal!")
    expect(you.find(".bar").get_by_text("Your turn: play on")).to_be_in_viewport(ratio=1)
    you.hears("It is your turn when play goes on.")
    expect(you.page).to_have_title("Your turn · Card Hockey")

    rivals.play(theirs, "7H", "7S")
    you.open(f"#/match/{theirs}")
    you.sees(".banner", "Goal!")
    expect(you.find(".bar")).not_to_contain_text("Your turn")


def test_whatever_starts_play_is_in_sight_on_a_phone(visit, me):
    table = me.post("/v1/matches", seats=["me", "open", "open", "open"])["id"]
    entrants = ["bot:random", "me"]
    cup = me.post("/v1/tournaments", registration="open", entrants=entrants)["id"]
    you = visit("#/new/classic", me, size=PHONE)
    for screen, name in {
        "new/classic": "Face off",
        "new/pub": "Face off",
        f"match/{table}": "Start with bots",
        f"tournament/{cup}": "Start",
    }.items():
        you.open("#/nowhere").open(f"#/{screen}")
        expect(you.button(name), screen).to_be_in_viewport(ratio=1)


def test_with_a_clock_a_goal_acknowledges_itself_and_the_time_shows(visit, me, rivals):
    match = me.host(rivals, top="7H 7S 3D", turn_seconds=90)
    you = visit(f"#/match/{match}", me)
    rivals.play(match, "7H", "7S")
    expect(you.playable("3D")).to_be_visible()
    clock = you.find(".seat[data-place=south] .clock")
    first = int(clock.inner_text())
    expect(clock).not_to_have_text(str(first))
    assert 0 < int(clock.inner_text()) < first <= 90


def test_cards_that_arrive_together_are_shown_a_beat_apart(visit, me, rivals):
    match = me.host(rivals, seat=1, top="2H 5S 9D")
    you = visit(f"#/match/{match}", me, pace=None, reduced_motion="no-preference")
    you.page.evaluate("""() => {
        window.shownAt = [];
        const note = () => shownAt.push(performance.now());
        new MutationObserver(note).observe(document.querySelector(".pile"), { childList: true });
    }""")
    rivals.play(match, "2H", "5S", "9D")
    you.hears("Your turn")
    gaps = [later - sooner for sooner, later in pairwise(you.page.evaluate("shownAt"))]
    assert len(gaps) == 2
    assert min(gaps) > 500


def test_a_level_match_is_a_draw(visit, me):
    you = visit(f"#/match/{me.stage('classic', lambda match: match.winner == 'draw')}")
    you.sees(".result h2", "a draw")


def test_resigning_asks_first_and_a_rematch_deals_again(visit, me):
    match = me.post("/v1/matches")["id"]
    you = visit(f"#/match/{match}", me)
    you.button("Resign").click()
    you.button("Not now").click()
    assert me.view(match)["status"] == "playing"
    you.button("Resign").click()
    you.find("dialog").get_by_role("button", name="Resign").click()
    you.sees(".result", "United States win")
    you.sees(".result", "By resignation")
    you.button("Rematch").click()
    expect(you.find(".result")).to_have_count(0)
    assert me.view(you.shown_id)["rematch_of"] == match

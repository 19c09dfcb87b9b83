from playwright.sync_api import expect

from tests.web.people import PHONE


def test_two_browsers_sit_at_one_table_while_a_third_watches(visit, me):
    host = visit("#/new/classic", me)
    host.page.get_by_label("Show in the lobby").check()
    host.button("Play with friends").click()
    link = host.page.get_by_label("Link", exact=True).input_value()
    match = host.shown_id
    assert link == f"{host.url}/#/match/{match}"
    expect(host.find(".qr")).not_to_have_js_property("naturalWidth", 0)
    host.button("Copy link").click()
    host.sees("#toasts", "Link copied.")
    host.audit()

    guest = visit(link.removeprefix(f"{host.url}/"), size=PHONE)
    guest.page.get_by_label("Your name").fill("Road Trip")
    guest.button("Sit here, in seat 2").click()
    host.sees(".lineup[data-team=away]", "Road Trip")
    guest.button("Sit here, in seat 3").click()
    host.sees(".lineup[data-team=home]", "Road Trip")
    host.button("Start with bots").click()

    fan = visit("#/lobby")
    fan.audit()
    fan.find(f".entry[href$='{match}']").click()
    fan.sees("main", "You are watching.")
    host.sees(".seat[data-place=north]", "Road Trip")
    guest.sees(".seat[data-place=north]", "Home Ice")
    guest.find(".hand[data-live]").wait_for()
    card = guest.table()["hand"][0]
    guest.play(card)
    for each in (host, fan):
        each.hears("Road Trip plays the")
        expect(each.find(f".commentary [data-card='{card}']")).to_have_count(1)
    assert host.table()["hand"] == me.view(match)["seats"][0]["hand"]
    assert fan.table()["hand"] == []

    me.move(match, type="resign")
    fan.sees(".result", "United States win")
    host.button("Rematch").click()
    host.sees(".lineups", "Kept for Road Trip")
    guest.button("Accept rematch").click()
    for each in (host, guest):
        expect(each.find(".result")).to_have_count(0)
        each.sees(".period", "Round 1")
    assert host.shown_id == guest.shown_id != match


def test_an_invitation_can_be_declined_and_a_table_cancelled(visit, me, rivals):
    theirs = rivals.post("/v1/matches", seats=["me", f"player:{me.id}", "open", "open"])["id"]
    you = visit(player=me)
    you.find(".entry").click()
    you.button("Decline").click()
    you.sees("h1", "Lobby")
    assert rivals.view(theirs)["seats"][1]["invited"] is None

    mine = me.post("/v1/matches", seats=["me", "open", "open", "open"])["id"]
    you.open(f"#/match/{mine}").button("Cancel match").click()
    you.button("Cancel it").click()
    you.sees("h1", "Lobby")
    you.open(f"#/match/{mine}").sees(".result", "Cancelled")
    you.open(f"#/replay/{mine}").sees(".caption", "Match abandoned")


def test_a_match_waits_for_its_last_player_who_is_told_and_takes_the_seat_back(visit, me):
    you = visit("#/lobby", me, size=PHONE)
    match = me.post("/v1/matches", turn_seconds=0.3)["id"]
    you.sees("#alert", "A bot has your seat")
    you.follow("Go to match")
    you.sees(".bar", "The match waits for you.")
    you.sees(".period", "Round 1")
    you.page.set_viewport_size({"width": 320, "height": 568})
    for part in (you.find(".hand .card").last, *you.find("nav a:visible span").all()):
        expect(part).to_be_in_viewport(ratio=1)
    you.find(".bar button").click()
    you.hears("Home Ice is back.")
    assert me.view(match)["status"] == "playing"


def test_each_game_has_its_rules(visit):
    you = visit()
    for game, words in (("Classic", "Jacks block"), ("Pub", "Leave the ice to Skippy")):
        you.button(f"Rules of the {game} game").press("Enter")
        you.sees("dialog[open]", words)
        you.audit()
        you.page.keyboard.press("Escape")
        expect(you.button(f"Rules of the {game} game")).to_be_focused()

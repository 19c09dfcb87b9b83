"""Reloads, bad networks, hasty fingers and bad links."""

from playwright.sync_api import expect

from tests.processes import wait_for
from tests.web.people import PHONE, Player


def test_a_double_tap_plays_one_card_even_when_the_next_turn_is_mine_too(visit, me):
    match = me.post("/v1/matches", seats=["me"] * 4)["id"]
    you = visit(f"#/match/{match}", me, size=PHONE)
    box = you.find(".hand[data-live] .card").first.bounding_box()
    session = you.page.context.new_cdp_session(you.page)
    start = you.page.evaluate("Date.now() / 1000")

    # The taps carry their own times, so they are 0.2 s apart however slow the machine is.
    def tap(at):
        for kind in ("mousePressed", "mouseReleased"):
            spot = {"x": box["x"] + 20, "y": box["y"] + 20, "button": "left", "clickCount": 1}
            session.send("Input.dispatchMouseEvent", {"type": kind, "timestamp": at, **spot})

    tap(start)
    expect(you.find(".seat[data-place=south]")).to_have_attribute("data-seat", "3")
    hand = you.table()["hand"]
    tap(start + 0.2)
    you.play(hand[-1])
    assert me.view(match)["played"][1:] == [hand[-1]]


def test_a_reload_resumes_where_it_was(visit, me, rivals):
    match = me.host(rivals, top="7H 7S 3D 9C")
    rivals.play(match, "7H", "7S")
    you = visit(f"#/match/{match}", me)
    you.button("Play on").click()
    you.play("3D")
    before = you.table()
    you.page.reload()
    you.sees(".display", "Match rank 3")
    assert you.table() == before
    you.follow("Play")
    you.find(".entry").click()
    rivals.play(match, "9C")
    you.sees(".display", "Match rank 9")


def test_a_dropped_connection_says_so_and_then_catches_up(visit, me, rivals):
    match = me.host(rivals, top="2H 5S 9D")
    you = visit(f"#/match/{match}", me)
    rivals.play(match, "2H")
    you.sees(".display", "Match rank 2")
    you.page.context.set_offline(True)
    you.sees("#connection", "Reconnecting")
    rivals.play(match, "5S")
    you.page.context.set_offline(False)
    you.play("9D")
    expect(you.find("#connection")).to_be_empty()
    assert you.table()["pile"] == ["2H", "5S", "9D"]
    you.forgive("net::ERR_")


def test_a_request_whose_answer_is_lost_is_sent_again_and_counts_once(visit, me, service):
    you = visit("#/new/classic", me)

    def lose_the_answer(route):
        route.fetch(url=route.request.url.replace(you.url, service.url))
        route.abort()

    you.page.route("**/v1/matches", lose_the_answer, times=1)
    you.button("Face off").click()
    you.find(".rink").wait_for()
    assert [match["id"] for match in me.get("/v1/me/matches")["items"]] == [you.shown_id]
    assert len(you.errors) == 1
    you.forgive("net::ERR_FAILED")


def test_a_bad_link_says_what_is_wrong(visit, me, rivals):
    you = visit("#/constructor")
    you.sees("main", "There is no such page.")
    you.open("#/match/nothing")
    you.sees("main", "That match cannot be found.")
    you.open("#/account/not-a-token")
    you.sees("main", "This link or token is incomplete")
    you.open(f"#/match/{me.host(rivals)}).")
    you.sees("main", "You are watching.")
    you.forgive("Failed to load resource")


def test_a_token_that_the_server_no_longer_knows_gives_way_to_a_new_account(visit, me):
    me.http.delete("/v1/me", headers={"Authorization": f"Bearer {me.token}"})
    you = visit("#/new/classic", me)
    you.sees("dialog", "no longer knows your account")
    assert you.token == me.token
    you.button("Go on as someone new").click()
    wait_for(lambda: you.token is None, "the key to be forgotten")
    you.button("Face off").click()
    expect(you.find(".hand .card")).to_have_count(13)
    assert you.player.id != me.id
    you.forgive("401")


def test_names_stay_text(visit, service):
    name = "<img src=x onerror=alert(1)>"
    me, rivals = Player.register(service, name), Player.register(service, "W" * 32)
    match = me.host(rivals, ruleset="pub", visibility="public")
    you = visit(f"#/match/{match}", me)
    you.sees(".seat[data-place=south]", name)
    you.audit()
    rivals.move(match, type="resign", seat=1)
    for screen in (f"replay/{match}", "lobby", "history"):
        you.open(f"#/{screen}")
        you.sees("main", name)
        expect(you.find("img[src=x]")).to_have_count(0)


def test_nothing_moves_for_someone_who_asks_for_less_motion(visit, me, rivals):
    moved = {}
    for motion in ("reduce", "no-preference"):
        match = me.host(rivals, top="7H 7S")
        you = visit(f"#/match/{match}", me, reduced_motion=motion)
        you.page.evaluate("""() => {
            window.moved = 0;
            const count = () => (moved += document.getAnimations().length);
            new MutationObserver(count).observe(document.body, { childList: true, subtree: true });
        }""")
        rivals.play(match, "7H", "7S")
        you.sees(".banner", "Goal!")
        moved[motion] = you.page.evaluate("moved")
    assert moved["reduce"] == 0 < moved["no-preference"]

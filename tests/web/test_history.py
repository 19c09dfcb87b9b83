"""History agrees with the record, and each move is credited to whoever made it."""

from playwright.sync_api import expect

from tests.processes import wait_for


def resign(player, match):
    player.move(match, type="resign", seat=0)
    return match


def walkover(player, rival):
    entrants = [f"player:{player.id}", "me", "bot:random"]
    cup = rival.post("/v1/tournaments", entrants=entrants, matches_per_pairing=2, matches_at_once=1)
    path = f"/v1/tournaments/{cup['id']}"
    player.post(f"{path}/join")
    rival.post(f"{path}/start")
    player.post(f"{path}/withdraw")
    past = "/v1/players/me/matches"
    wait_for(lambda: any(each["walkover"] for each in player.get(past)["items"]), "a walkover")


def test_history_marks_what_the_record_leaves_out(visit, me, rivals):
    lost = resign(me, me.post("/v1/matches")["id"])
    retry = resign(me, me.post(f"/v1/matches/{lost}/forks", at=3)["id"])
    practice = resign(me, me.post("/v1/matches", seats=["me"] * 4)["id"])
    wait_for(lambda: len(me.get("/v1/players/me/matches")["items"]) == 3)
    you = visit("#/history", me)
    for match, mark in ((lost, "Lost"), (retry, "Retry"), (practice, "Practice")):
        you.sees(f".finder .entry[href$='{match}'] .tag", mark)
    you.sees(".figures", "Won0Drawn0Lost1")
    you.page.get_by_label("Result").select_option("loss")
    expect(you.find(".finder .entry .tag")).to_have_text(["Lost"])
    you.find(".finder .entry").click()
    you.page.get_by_role("slider").wait_for()
    you.page.go_back()
    expect(you.page.get_by_label("Result")).to_have_value("loss")

    walkover(me, rivals)
    you.open("#/history")
    expect(you.find(".finder .entry .tag").filter(has_text="Walkover").first).to_be_visible()
    you.audit()


def test_the_moves_before_a_retry_are_credited_to_those_who_made_them(visit, me, rivals):
    first = me.host(rivals, top="2H 7S")
    rivals.play(first, "2H", "7S")
    at = me.view(first)["version"]
    resign(me, first)
    seats = ["me", "bot:greedy", "bot:greedy", "bot:greedy"]
    retry = me.post(f"/v1/matches/{first}/forks", at=at, seats=seats)["id"]
    you = visit(f"#/match/{retry}", me)
    you.sees(".commentary", "Rival 19")
    expect(you.find(".commentary")).not_to_contain_text("Greedy")

    resign(me, retry)
    you.open(f"#/replay/{retry}?at={at}").sees(".caption", "Rival 27")
    you.sees(".seat[data-place=north]", "Rival 19")
    looks = you.page.get_by_label("Look as")
    expect(looks).to_contain_text("Rival 19")
    you.page.get_by_role("slider").press("End")
    you.sees(".seat[data-place=north]", "Greedy 19")
    expect(looks).to_contain_text("Greedy 19")


def test_an_uploaded_replay_is_found_again_once_and_can_be_removed(visit, me, rivals):
    match = resign(rivals, rivals.post("/v1/matches")["id"])
    replay = me.http.get(f"/v1/matches/{match}/replay").content
    you = visit("#/history", me)
    file = {"name": "replay.json", "mimeType": "application/json", "buffer": replay}
    you.find("input[type=file]").set_input_files(file)
    you.page.get_by_role("slider").wait_for()
    uploaded = you.shown_id
    you.follow("History")
    you.sees(".panel:has-text('Uploaded replays') .entry", "Rival")
    you.find(".entry").click()
    you.page.get_by_role("slider").wait_for()
    assert you.shown_id == uploaded != match

    you.follow("History")
    you.find("input[type=file]").set_input_files(file)
    you.button("Remove").click()
    assert you.shown_id == uploaded
    you.page.get_by_role("dialog").get_by_role("button", name="Remove").click()
    you.sees("h1", "History")
    expect(you.find(".entry")).to_have_count(0)

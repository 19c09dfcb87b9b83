"""A shared first place, on the screen and in the file."""

from codecs import BOM_UTF8
from functools import partial

from playwright.sync_api import expect

from tests.processes import wait_for
from tests.tournaments.playing import rows_of
from tests.web.course.steps import download


def test_two_who_are_level_share_the_win(visit, me, rivals):
    terms = {"registration": "open", "matches_per_pairing": 2, "partner": "self"}
    path = "/v1/tournaments/" + me.post("/v1/tournaments", entrants=["me"], **terms)["id"]
    rivals.post(f"{path}/join")
    me.post(f"{path}/start")
    host = visit(path.replace("/v1/tournaments", "#/tournament"), me)
    for player in me, rivals:
        [match] = wait_for(partial(at_home, player))
        player.post(f"/v1/matches/{match}/moves", type="resign", seat=0)

    host.sees("main", "Finished")
    expect(host.find(".placed .rank")).to_have_text(["1", "1"])
    expect(host.find(".champion")).to_contain_text(["shares the win"] * 2)
    host.sees(".notes", "share a place")
    host.open(path.replace("/v1/tournaments", "#/organise"))
    _, sheet = download(host, host.button("Standings"))
    assert sheet.startswith(BOM_UTF8)
    assert [row["rank"] for row in rows_of(sheet.decode())] == ["1", "1"]


def at_home(player):
    own, playing = player.get("/v1/me")["id"], player.get("/v1/me/matches?status=playing")["items"]
    return [match["id"] for match in playing if match["seats"][0]["player"]["id"] == own]

"""Nobody is stuck at a table with no clock because its host has gone."""

import pytest
from playwright.sync_api import expect

from tests.processes import serve
from tests.web.people import PHONE

SIDEWAYS = {"width": 800, "height": 360}


def hosted(host, guest):
    """A match that waits for its host, who leads."""
    seats = [f"player:{guest.id}", "bot:greedy", "me", "bot:greedy"]
    match = host.post("/v1/matches", seats=seats)["id"]
    guest.post(f"/v1/matches/{match}/join")
    return match


def test_the_wait_for_a_host_is_stated_before_and_during_play(visit, me, rivals):
    playing = hosted(rivals, me)
    waiting = rivals.post("/v1/matches", seats=["me", "open", "open", "open"])["id"]
    you = visit(f"#/match/{waiting}", me, size=PHONE)
    you.button("Sit here, in seat 2").click()
    you.sees("main", "If the host is gone for 2 minutes, you can start or cancel the match.")
    expect(you.button("Cancel match")).to_have_count(0)
    you.open(f"#/match/{playing}").sees(".absence", "Waiting for Rival.")
    you.sees(".absence", "2 minutes")
    expect(you.button("End match")).to_have_count(0)


class TestAfterTheWait:
    @pytest.fixture(scope="class")
    @staticmethod
    def service(chromium, tmp_path_factory):
        settings = {"CARDHOCKEY_ABSENT_SECONDS": "0.25"}
        with serve(tmp_path_factory.mktemp("absence"), env=settings) as running:
            yield running

    def test_a_guest_sends_in_a_bot_for_the_host(self, visit, me, rivals):
        match = hosted(rivals, me)
        you = visit(f"#/match/{match}", me, size=PHONE)
        for size in (PHONE, SIDEWAYS):
            you.page.set_viewport_size(size)
            for name in ("End match", "Send in a bot"):
                expect(you.button(name)).to_be_in_viewport(ratio=1)
        you.audit()
        you.button("Send in a bot").click()
        you.sees(".commentary", "Rival plays")
        expect(you.find(".absence")).to_be_empty()
        expect(you.find(".hand .card").last).to_be_in_viewport(ratio=0.9)
        assert me.view(match)["seats"][2]["stand_in"]["id"] == "greedy"

    def test_a_guest_ends_the_match_with_no_result(self, visit, me, rivals):
        match = hosted(rivals, me)
        you = visit(f"#/match/{match}", me)
        you.button("End match").click()
        you.button("End it").click()
        you.sees(".result", "Match abandoned")
        assert (me.view(match)["status"], me.view(match)["winner"]) == ("abandoned", None)

    def test_a_guest_starts_the_match_that_the_host_never_did(self, visit, me, rivals):
        match = rivals.post("/v1/matches", seats=["me", "open", "open", "open"])["id"]
        me.post(f"/v1/matches/{match}/join")
        you = visit(f"#/match/{match}", me)
        you.sees("main", "The host has gone")
        you.button("Start with bots").click()
        expect(you.find(".hand .card")).to_have_count(13)

import pytest

from cardhockey.client import ApiError, Client
from cardhockey.engine import view_to_json
from tests.kit.samples import FIRST_MOVE, LOG_LIFE, logged, write_bot
from tests.processes import serve, wait_for

pytestmark = pytest.mark.slow


def to_the_end(client, **terms):
    match = client.matches.create(**terms)
    return match.id, [entry.event for entry in client.matches.follow(match.id)]


def test_hosted_bots_are_in_the_catalog(client):
    listed = {bot["id"] for bot in client.request("GET", "/v1/catalog")["bots"]}
    assert {"witness", "faulty", "counter"} <= listed


def test_a_hosted_bots_input_equals_its_seats_http_view(client, bots_folder):
    seats = ["bot:witness", "bot:greedy"] * 2
    match_id, _ = to_the_end(client, ruleset="pub", seats=seats)
    inputs = logged(bots_folder)
    assert {move["type"] for seen in inputs for move in seen["legal_moves"]} == {
        "play",
        "deal",
        "clean_ice",
    }
    for seen in inputs:
        seat = seen["legal_moves"][0]["seat"]
        served = client.matches.get(match_id, at=seen["version"], seat=seat)
        assert view_to_json(served.view) == seen
        assert seen["seed"] is None


def test_a_faulty_hosted_bot_costs_only_its_own_side(client, service):
    match_id, events = to_the_end(client, seats=["bot:counter", "bot:faulty"] + ["bot:counter"] * 2)
    plays = [event for event in events if event.type == "card_played"]
    assert len(plays) == 156
    assert [(play.seat, play.substitute) for play in plays if play.substitute] == [
        (1, "crash"),
        (1, "crash"),
        (1, "illegal_move"),
        (1, "timeout"),
    ]
    wait_for(lambda: f"{match_id}, seat 1: timeout" in service.output)
    assert "noise" not in service.output
    assert "I hold" not in service.output


def test_bots_that_fail_or_hang_while_loading_hold_nothing_up_and_the_rest_exit_cleanly(tmp_path):
    bots = tmp_path / "bots"
    write_bot(bots, "broken", on_load="import not_installed_anywhere")
    write_bot(bots, "hanging", on_load="time.sleep(600)")
    write_bot(bots, "tidy", f"say_once(); {FIRST_MOVE}", on_load=LOG_LIFE)
    with (
        serve(tmp_path, f"--bots-dir={bots}") as service,
        Client(service.url, timeout=60) as client,
    ):
        client.register("Operator")
        match = client.matches.create(seats=["me", "bot:greedy", "bot:tidy", "bot:greedy"])
        lead = next(client.matches.follow(match.id, after=match.version)).event
        assert (lead.seat, lead.substitute) == (2, None)
        with pytest.raises(ApiError, match="bot:broken did not load"):
            client.matches.create(seats=["bot:broken"] * 4)
        listed = {bot["id"] for bot in client.request("GET", "/v1/catalog")["bots"]}
        assert listed & {"broken", "hanging", "tidy"} == {"tidy"}
        assert "    import not_installed_anywhere\n" in service.output
        assert "left out of the catalog meanwhile: " in service.output
        assert "still loading after 30 s" not in service.output
    assert logged(bots) == ["played", "exited"]

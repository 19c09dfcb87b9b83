from cardhockey.engine import view_to_json
from tests.kit.samples import logged
from tests.processes import wait_for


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

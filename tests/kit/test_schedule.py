"""When a remote bot's tournaments are over, and what it says then."""

import httpx
import pytest

from cardhockey.client import Client
from cardhockey.kit.schedule import Plan, Schedule
from tests.rig import id_of
from tests.tournaments.playing import start_with


@pytest.fixture
def client(rig, me):
    with Client("http://localhost", me.token, transport=httpx.WSGITransport(rig.app)) as client:
        yield client


def forfeit(user, cup):
    """One match, by faults."""
    playing = user.get("/v1/me/matches?status=playing")["items"]
    match = next(f"/v1/matches/{it['id']}" for it in playing if it["tournament"] == id_of(cup))
    while (view := user.get(match))["status"] == "playing":
        if view["legal_moves"]:
            user.post(f"{match}/faults", {"reason": "crash", "version": view["version"]})
        user.rig.work()


def entered(client, me, *cups):
    schedule = Schedule(client, me.id, Plan(tournaments=[*map(id_of, cups)]), (said := []).append)
    schedule.enter()
    schedule.refresh()
    return schedule, said


def test_it_stays_for_a_replay_that_begins_while_it_waits_for_another_tournament(rig, me, client):
    host = rig.register()
    first, second = (start_with(host, [me, "bot:random"]) for _ in range(2))
    forfeit(me, first)
    forfeit(me, first)
    schedule, said = entered(client, me, first, second)
    assert "run this command again with the same account's token" in said[-1]

    cursor = client.feed.cursor()
    host.post(f"{first}/replay-forfeits")
    host.post(f"{second}/cancel")
    for notice in client.feed.read(cursor):
        schedule.hear(notice)
    schedule.refresh()
    assert said[-1].startswith(f"Tournament {id_of(second)}: cancelled")
    assert not schedule.done


def test_it_speaks_of_no_replay_after_a_cancellation(rig, me, client):
    cup = start_with(host := rig.register(), [me, "bot:random"])
    forfeit(me, cup)
    host.post(f"{cup}/cancel")
    schedule, said = entered(client, me, cup)
    assert said[-1].endswith("cancelled, place 2 of 2.")
    assert schedule.done

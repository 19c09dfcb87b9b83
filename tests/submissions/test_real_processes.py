"""Uploads on the real service, with its sandbox behind a wrapper."""

import os
import signal

import pytest

from cardhockey.client import Client
from tests import processes
from tests.runners.uploads import bot
from tests.submissions.handing import REMEMBERING
from tests.tournaments.playing import lines_of, moves_of

pytestmark = pytest.mark.slow


def test_after_a_worker_is_killed_a_match_has_the_same_moves(guest, tmp_path):
    started, wrapper = tmp_path / "started", tmp_path / "my wrapper"
    wrapper.write_text(f'#!/bin/sh\necho "$1" >> "{started}"\nshift\nexec "$@"\n')
    wrapper.chmod(0o700)
    settings = {
        "CARDHOCKEY_UPLOADS": "on",
        "CARDHOCKEY_SANDBOX_CACHE": str(guest.parent),
        "CARDHOCKEY_SANDBOX_WRAPPER": f"'{wrapper}' wrapped",
        "XDG_CACHE_HOME": str(tmp_path / "unused"),
    }
    with (
        processes.serve(tmp_path, "--background-workers=1", env=settings) as server,
        Client(server.url) as client,
    ):
        client.register("Author")
        server.http.headers["Authorization"] = f"Bearer {client.token}"

        def accepted(file):
            made = server.http.post("/v1/me/submissions?ruleset=classic", content=file)
            path = made.headers["Location"]
            server.wait_for(lambda: client.request("GET", path)["rulesets"], "the verdict")
            return made.json()["entrant"]

        def until(match, condition):
            path = f"/v1/matches/{match}"
            server.wait_for(lambda: condition(client.request("GET", path)), "the match going on")

        # The second is slow for a while, so that the kill comes in mid-match.
        seats = [accepted(REMEMBERING), accepted(bot("if view.version < 40: sum(range(300_000))"))]
        killed = client.matches.create(seats=seats * 2, seed="same").id
        until(killed, lambda view: view["version"] > 12)
        (worker,) = server.descendants("cardhockey_workers background")
        os.kill(worker.pid, signal.SIGKILL)
        assert not client.matches.get(killed).over
        whole = client.matches.create(seats=seats * 2, seed="same").id
        replays = []
        for match in (killed, whole):
            until(match, lambda view: view["status"] == "finished")
            replays += moves_of(lines_of(server.http.get(f"/v1/matches/{match}/replay").text))
        children = server.descendants("sandbox.host")

    assert replays[0] == replays[1]
    assert {event.get("substitute") for event in replays[0]} == {None}
    assert started.read_text().split() == ["wrapped", "wrapped"]
    assert not (tmp_path / "unused" / "cardhockey" / "sandbox").exists()
    assert children
    processes.wait_for(lambda: processes.are_gone(children), "the sandbox ending")

"""The example bot plays 50 matches over one connection, and the server is killed under it."""

import os
import re
import signal
import sys
from contextlib import suppress
from pathlib import Path

import pytest

from cardhockey.client import Client
from cardhockey.engine import verify
from tests.needs import need_redis
from tests.processes import PATIENCE, Process, are_gone, free_port, serve, wait_for

EXAMPLE = Path(__file__).parents[2] / "examples/bot.py"
MATCHES = 50
# The example, which also prints its token, each connection and each move that was acknowledged.
WITNESSED = """
import runpy, sys
from cardhockey.client import Client, Connected, Socket

register, move, receive = Client.register, Socket.move, Socket.receive

def register_aloud(client, *name, **terms):
    register(client, *name, **terms)
    print("token", client.token, flush=True)

def move_aloud(socket, match, chosen):
    move(socket, match, chosen)
    print("stored", match.id, match.version + 1, chosen.card, flush=True)

def receive_aloud(socket):
    if isinstance(message := receive(socket), Connected):
        print(message, flush=True)
    return message

Client.register, Socket.move, Socket.receive = register_aloud, move_aloud, receive_aloud
runpy.run_path(sys.argv.pop(1))
"""


def kill_all_of(service):
    """As a power cut would: its Redis and its workers go too."""
    family = service.descendants()
    assert any("redis-server" in each.command or "valkey" in each.command for each in family)
    service.kill()
    for each in family:
        with suppress(ProcessLookupError):
            os.kill(each.pid, signal.SIGKILL)
    wait_for(lambda: are_gone(family))


@pytest.mark.slow
@pytest.mark.timeout(600)
def test_nothing_is_lost_or_doubled_within_the_default_limits(tmp_path):
    need_redis()
    with serve(tmp_path, f"--port={free_port()}") as service:
        command = [sys.executable, "-c", WITNESSED, EXAMPLE, service.url, "classic", MATCHES]
        with Process(tmp_path, command) as bot:
            bot.wait_for(lambda: bot.output.count("stored") > 10 * MATCHES, "ten moves a match")
            kill_all_of(service)
            assert "Final score" not in bot.output
            service.start()
            assert bot.popen.wait(3 * PATIENCE) == 0, bot.output
        with Client(service.url, re.search(r"token (\S+)", bot.output)[1]) as client:
            exported = list(client.matches.export())

    played = []
    for each in exported:
        assert verify(each.replay)[-1].match.reason == "full_time"
        played += [
            f"stored {each.match.id} {version} {event.card}"
            for version, _, event in each.replay.entries
            if event.type == "card_played" and event.seat == 0
        ]
    assert len(played) == MATCHES * 39
    assert set(re.findall(r"stored \w+ \d+ \w+", bot.output)) == set(played)
    scores = [f"{each.match.score.home}-{each.match.score.away}" for each in exported]
    assert sorted(re.findall(r"Final score: (\S+)", bot.output)) == sorted(scores)
    first, *again = re.findall("Connected.*", bot.output)
    assert {first} == set(again) == {"Connected(polling=False)"}

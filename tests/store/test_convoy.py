import threading
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import pytest
import redis

from cardhockey.store import convoy
from tests.processes import wait_for

COMMANDS = [b"first", b"second", b"third"]


@pytest.fixture
def ride(monkeypatch):
    """Call with each command, the later ones while the first is giving way to them."""

    def ride(send):
        together, all_aboard = convoy.Convoy(send), threading.Event()
        monkeypatch.setattr(convoy, "time", SimpleNamespace(sleep=lambda _: all_aboard.wait()))
        with ThreadPoolExecutor(len(COMMANDS)) as threads:
            calls = []
            for command in COMMANDS:
                calls.append(threads.submit(together.call, command))
                wait_for(lambda: len(together._forming) == len(calls))
            all_aboard.set()
        return together, [call.exception() or call.result() for call in calls]

    return ride


def test_commands_share_a_send_and_each_gets_its_own_answer(ride):
    sent, answers = [], [1, redis.ResponseError("no"), None]
    assert ride(lambda commands: sent.append(commands) or answers)[1] == answers
    assert sent == [COMMANDS]


def test_a_lost_connection_fails_them_all_and_nothing_is_sent_again(ride):
    sent, lost = [], redis.ConnectionError()

    def send(commands):
        sent.append(commands)
        if len(sent) == 1:
            raise lost
        return ["fine"]

    together, answers = ride(send)
    assert answers == [lost] * 3
    assert together.call(b"later") == "fine"
    assert sent == [COMMANDS, [b"later"]]


def test_an_interruption_of_the_leader_strands_nobody(ride):
    def send(commands):
        raise KeyboardInterrupt

    kinds = [type(answer) for answer in ride(send)[1]]
    assert kinds == [KeyboardInterrupt, redis.ConnectionError, redis.ConnectionError]

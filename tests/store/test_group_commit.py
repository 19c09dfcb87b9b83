import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import fakeredis
import pytest
import redis

from cardhockey.store import sending
from cardhockey.store.database import Database
from tests.processes import wait_for

COMMANDS = [b"first", b"second", b"third"]
AS_IN_THE_API = """
from gevent import monkey, pool
monkey.patch_all()
from cardhockey.store.sending import GroupCommit
together = GroupCommit(lambda commands: [len(commands)] * len(commands))
print(*pool.Group().map(together.call, "abc"))
"""


@pytest.fixture
def call_together(monkeypatch):
    """Call with each command, the later ones while the first is giving way to them."""

    def call_together(send):
        together, all_joined = sending.GroupCommit(send), threading.Event()
        monkeypatch.setattr(sending, "select", SimpleNamespace(select=lambda *_: all_joined.wait()))
        with ThreadPoolExecutor(len(COMMANDS)) as threads:
            calls = []
            for command in COMMANDS:
                calls.append(threads.submit(together.call, command))
                wait_for(lambda: len(together._group) == len(calls))
            all_joined.set()
        return together, [call.exception() or call.result() for call in calls]

    return call_together


def test_commands_share_a_send_and_each_gets_its_own_answer(call_together):
    sent, answers = [], [1, redis.ResponseError("no"), None]
    assert call_together(lambda commands: sent.append(commands) or answers)[1] == answers
    assert sent == [COMMANDS]


def test_greenlets_that_are_ready_together_share_a_send():
    assert subprocess.check_output([sys.executable, "-c", AS_IN_THE_API]).split() == [b"3"] * 3


def test_a_lost_connection_fails_them_all_and_nothing_is_sent_again(call_together):
    sent, lost = [], redis.ConnectionError()

    def send(commands):
        sent.append(commands)
        if len(sent) == 1:
            raise lost
        return ["fine"]

    together, answers = call_together(send)
    assert answers == [lost] * 3
    assert together.call(b"later") == "fine"
    assert sent == [COMMANDS, [b"later"]]


def test_an_interruption_of_the_leader_strands_nobody(call_together):
    def send(commands):
        raise KeyboardInterrupt

    kinds = [type(answer) for answer in call_together(send)[1]]
    assert kinds == [KeyboardInterrupt, redis.ConnectionError, redis.ConnectionError]


def test_an_argument_that_cannot_be_sent_never_joins_a_group(monkeypatch):
    monkeypatch.setattr(sending.GroupCommit, "call", lambda *_: pytest.fail("it joined"))
    with pytest.raises(UnicodeEncodeError):
        Database(fakeredis.FakeRedis(), "test").call("GET", "\ud800")

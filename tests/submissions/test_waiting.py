"""A verdict is waited for with one long poll."""

from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest
from click.testing import CliRunner

from cardhockey.cli import main
from cardhockey.client import Client, Unreachable
from tests.matches.test_following import waiting
from tests.rig import id_of
from tests.submissions.handing import path_of, upload

BROKEN = b"def choose(:\n"  # the quickest to check


def client_of(user, asked):
    """It notes each path that it asks for."""

    def app(environ, start_response):
        asked.append(environ["PATH_INFO"])
        return user.rig.app(environ, start_response)

    return Client("http://localhost", user.token, transport=httpx.WSGITransport(app))


def test_the_client_asks_once_and_is_woken_by_the_verdict(rig, me, monkeypatch):
    monkeypatch.setattr("cardhockey.client.submissions.LONG_POLL_SECONDS", 60)  # for a slow check
    made, asked = upload(me, BROKEN, ruleset="classic"), []
    with client_of(me, asked) as client, ThreadPoolExecutor() as pool:
        with pytest.raises(Unreachable, match="still being checked"):
            client.submissions.verdict(made["id"], wait=0)
        answer = pool.submit(client.submissions.verdict, made["entrant"])
        waiting(rig)
        rig.work()
        assert answer.result(15).report.findings
    assert len(asked) == 2
    assert me.get(f"{path_of(made)}?wait=60")["status"] == "rejected"


def test_a_deletion_ends_the_wait(rig, me):
    path = path_of(upload(me, BROKEN))
    with ThreadPoolExecutor() as pool:
        answer = pool.submit(rig.anyone.get, f"{path}?wait=30", expect="not_found")
        waiting(rig)
        me.delete(path)
        answer.result(20)


@pytest.mark.parametrize(("kind", "awaited"), [("tournament", "submissions"), ("ladder", "events")])
def test_a_folders_upload_waits_in_a_long_poll(rig, me, tmp_path, monkeypatch, kind, awaited):
    contest = f"/v1/{kind}s/{me.post(f'/v1/{kind}s', {'registration': 'open'}, expect=201)['id']}"
    client = client_of(me, asked := [])
    getattr(client, f"{kind}s").roster(id_of(contest), "label\ns1\n")
    (tmp_path / "s1.py").write_bytes(BROKEN)
    monkeypatch.setattr("cardhockey.cli.servers.Client", lambda *_, **__: client)
    words = [kind, "upload", id_of(contest), str(tmp_path), "--url=localhost", "--token=any"]
    with ThreadPoolExecutor() as pool:
        done = pool.submit(CliRunner().invoke, main, words, catch_exceptions=False)
        waiting(rig)
        last = asked[-1]
        rig.work()
        assert "is rejected" in done.result(15).output
    assert awaited in last.split("/")

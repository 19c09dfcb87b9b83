import os
import signal
from contextlib import suppress

import pytest

from tests.needs import need_redis
from tests.processes import are_gone, cardhockey, serve, wait_for
from tests.server.playing import Player

pytestmark = pytest.mark.slow


@pytest.mark.parametrize(
    ("embedded", "ending", "embedded_again"),
    [(True, signal.SIGKILL, True), (False, signal.SIGKILL, False), (True, signal.SIGINT, False)],
    ids=["embedded", "Redis", "Redis is installed meanwhile"],
)
def test_a_restart_in_mid_match_loses_nothing_and_the_bots_play_on(
    tmp_path, embedded, ending, embedded_again
):
    if not embedded_again:
        need_redis()
    # With no worker, the bots still owe their turns when the service ends.
    with serve(tmp_path, "--live-workers=0", embedded=embedded) as first:
        assert ("the embedded store" in first.output) == embedded
        ada = Player(first.http)
        first.http.patch("/v1/me/settings", json={"home_country": "FI"}, headers=ada.headers)
        match = ada.create()
        ada.move(match)
        told, everyone = ada.events(match), first.descendants()
        first.stop(ending)

    with serve(tmp_path, embedded=embedded_again) as second:
        wait_for(lambda: are_gone(everyone))
        ada = ada.at(second)
        assert ada.get("/v1/me/settings").json()["home_country"] == "FI"
        assert ada.finish(match)["winner"]
        assert ada.events(match)[: len(told)] == told
        everyone = second.descendants()
        assert second.stop() == 0
        assert are_gone(everyone)
        assert "Traceback" not in first.output + second.output

    if not embedded_again:
        assert not list((tmp_path / "data").glob("*embedded*")), "erased data would live on there"
        refused = cardhockey("serve", "--port=0", "--data-dir", tmp_path / "data", embedded=True)
        assert refused.returncode == 1
        assert "was written by Redis, and no redis-server is on PATH" in refused.stderr


@pytest.mark.parametrize("embedded_again", [True, False], ids=["embedded", "moved into Redis"])
def test_an_account_outlasts_a_kill_of_everything(tmp_path, embedded_again):
    if not embedded_again:
        need_redis()
    with serve(tmp_path, "--live-workers=0", embedded=True) as first:
        wait_for((tmp_path / "data/embedded.ndjson.gz").exists)
        ada, everyone = Player(first.http), first.descendants()
        first.popen.send_signal(signal.SIGSTOP)
        for each in everyone:
            with suppress(ProcessLookupError):
                os.kill(each.pid, signal.SIGKILL)
        first.kill()
    [log] = (tmp_path / "data").glob("embedded.[1-9]*.log")
    log.write_bytes(log.read_bytes() + b'0badf00d [[1.5,"set",["torn')

    with serve(tmp_path, "--live-workers=0", embedded=embedded_again) as second:
        assert ada.at(second).get("/v1/me").status_code == 200

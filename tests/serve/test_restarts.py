import signal

import pytest

from tests.needs import need_redis
from tests.processes import are_gone, cardhockey, serve, wait_for
from tests.serve.playing import Player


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
        assert ("a crash would lose" in first.output) == embedded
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
        refused = cardhockey("serve", "--port=0", "--data-dir", tmp_path / "data", embedded=True)
        assert refused.returncode == 1
        assert "was written by Redis, and no redis-server is on PATH" in refused.stderr

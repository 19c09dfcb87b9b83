"""A player's statistics are counted again in place, and lose nothing by it."""

from cardhockey.operations import rebuilding, retention
from tests.rig import id_of


def lose(player):
    match = player.create()
    player.resign(match)
    player.rig.wait(1)
    return match


def losses(player):
    return player.get("/v1/players/me/statistics")["classic"]["losses"]


def test_a_match_that_ends_meanwhile_is_counted_once(either_rig, monkeypatch):
    rig, player = either_rig, either_rig.register()
    lose(player)
    replace = rig.service.results.replace

    def overtaken(*arguments):
        lose(player)
        replace(*arguments)

    monkeypatch.setattr(rig.service.results, "replace", overtaken)
    rebuilding.refresh(rig.service, f"player:{player.id}")
    assert losses(player) == 2


def test_the_results_that_retention_kept_still_count(make_rig):
    rig = make_rig(retention_days=1)
    player = rig.register()
    match = lose(player)
    rig.wait(days=2)
    retention.retire_old_matches(rig.service)
    assert rig.service.results.is_retired(id_of(match))
    rebuilding.refresh(rig.service, f"player:{player.id}")
    assert losses(player) == 1


def test_a_store_is_gone_through_once_for_each_revision(rig, me, monkeypatch):
    def recounts_at_a_start():
        recounted = []
        with monkeypatch.context() as patch:
            patch.setattr(rebuilding, "recount", lambda _, players: recounted.extend(players))
            rebuilding.begin_refresh(rig.service)
            rig.work()
            rig.wait(5)
        return recounted

    lose(me)
    assert recounts_at_a_start() == []
    monkeypatch.setattr(rebuilding, "REVISION", rebuilding.REVISION + 1)
    assert [recounts_at_a_start() for _ in range(2)] == [[me.id], []]

"""A short fault run, and proof that its checker can fail."""

from copy import deepcopy
from dataclasses import replace
from types import SimpleNamespace

import pytest

from benchmarks.faults.checker import check, plant_loss
from benchmarks.faults.run import CUTS, KILLS, fault_run, service_on
from cardhockey.engine import Create
from cardhockey.store import backup_files
from cardhockey.store.repository import Request

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def run(tmp_path_factory, guest):
    plan = {"kills": 4, "tables": 2, "seed": 1, "old_matches": 120, "contests": True}
    with fault_run(tmp_path_factory.mktemp("faults"), **plan) as outcome:
        cluster, ledger, faults = outcome
        for each in cluster.workers:  # they would mend what is planted
            each.stop()
        db = cluster.redis.client()
        left = list(backup_files.dump(db, db.keys("cardhockey:*")))
        yield SimpleNamespace(cluster=cluster, ledger=ledger, faults=faults, left=left)


@pytest.fixture
def service(run):
    """The store as the run left it."""
    service = service_on(run.cluster.redis)
    service.db.redis.flushall()
    backup_files.load(service.db.redis, run.left)
    return service


def test_kills_and_cuts_lose_nothing_and_strand_nothing(run, service):
    assert run.faults.keys() > {*KILLS, *CUTS}  # and a pause
    assert run.ledger.resends
    assert check(service, run.ledger) == []


def test_the_embedded_store_loses_nothing_either(tmp_path):
    with fault_run(tmp_path, kills=8, tables=2, seed=2, store="embedded") as (
        cluster,
        ledger,
        faults,
    ):
        assert faults["Redis"] == 2
        assert check(service_on(cluster.redis), ledger) == []


def test_the_checker_finds_a_lost_move(run, service):
    plant_loss(service, run.ledger)
    [match] = {finding.split()[1] for finding in check(service, run.ledger) if "Match" in finding}
    assert match == run.ledger.moves[len(run.ledger.moves) // 2].match


def test_the_checker_finds_a_move_replaced_by_another_that_verifies(run, service):
    ledger = deepcopy(run.ledger)
    play = next(move.events[0] for move in ledger.moves if "card" in move.events[0])
    play["card"] = "2C" if play["card"] != "2C" else "3C"
    [finding] = check(service, ledger)
    assert f"lost the move acknowledged at {play['version']}" in finding


def test_the_checker_finds_a_move_that_nobody_was_told_of(run, service):
    ledger = deepcopy(run.ledger)
    ledger.moves.pop()
    [finding] = check(service, ledger)
    assert "acknowledged 0 times" in finding


def test_the_checker_finds_a_lost_match(run, service):
    match = next(iter(run.ledger.matches))
    service.db.redis.delete(service.matches.streams.key(match))
    assert f"Match {match} is lost." in check(service, run.ledger)


def test_the_checker_finds_a_match_that_is_doubled_and_stuck(run, service):
    service.matches.commit("twin", None, Request([Create(seed="twin")]))
    stuck, doubled = check(service, run.ledger)
    assert ("twin is stuck" in stuck, "twin was never acknowledged" in doubled) == (True, True)


def test_the_checker_finds_a_tournament_whose_matches_are_lost(run, service):
    [finding] = check(
        service, replace(run.ledger, tournaments={"cup": 60, **run.ledger.tournaments})
    )
    assert "reported 60 matches, and has 0" in finding


def test_the_checker_finds_a_result_counted_twice(run, service):
    totals = next(name for name in service.db.scan() if name.endswith(":totals"))
    service.db.redis.hincrby(service.db.key(totals), "win")
    [finding] = check(service, run.ledger)
    assert "differs from its rebuild" in finding


def test_the_checker_finds_a_notice_that_is_missed_or_comes_twice(run, service):
    ledger = deepcopy(run.ledger)
    first, second, *_ = (feed for feed in ledger.feeds.values() if feed.expected)
    first.read.clear()
    second.read *= 2
    findings = " ".join(check(service, ledger))
    assert ("came 0 times" in findings, "came 2 times" in findings) == (True, True)


def test_the_checker_finds_a_gap_in_what_a_socket_carried(run, service):
    ledger = deepcopy(run.ledger)
    del next(iter(ledger.heard.values()))[5]
    [finding] = check(service, ledger)
    assert "over the socket" in finding


def test_the_checker_finds_a_lost_upload_and_a_lost_entry(run, service):
    ledger = deepcopy(run.ledger)
    service.db.redis.delete(service.db.key("source", next(iter(ledger.uploads))))
    next(iter(ledger.ladders.values())).append("another")
    upload, entry = check(service, ledger)
    assert ("not stored as" in upload, "other entries" in entry) == (True, True)


def test_the_checker_finds_a_match_that_the_migration_changed(run, service):
    changed = run.ledger.migrated | {next(iter(run.ledger.migrated)): "another digest"}
    [finding] = check(service, replace(run.ledger, migrated=changed))
    assert "changed by the migration" in finding

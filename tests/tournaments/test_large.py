"""Tournaments that are large enough for a worker to rank them."""

import pickle
import zlib
from concurrent.futures import ThreadPoolExecutor
from threading import Event

import pytest

from cardhockey.caching import Memo, SingleFlight
from cardhockey.contests.routes import events
from cardhockey.operations import rebuilding
from cardhockey.tournaments.jobs.digesting import OVERDUE_MS
from cardhockey.tournaments.routes import present
from cardhockey.tournaments.rules import state
from cardhockey.tournaments.rules.formats import matchings, swiss
from cardhockey.tournaments.rules.standings import Standings
from cardhockey.tournaments.store.repository import Tournaments
from tests.processes import wait_for
from tests.rig import id_of
from tests.tournaments.playing import organise, resign_all, rows_of, start_with
from tests.tournaments.simulation import Sim, bots

NO_BACKGROUND = ("live", "tournament")


@pytest.fixture(autouse=True)
def three_are_many(monkeypatch):
    monkeypatch.setattr(state, "SMALL_FIELD", 2)


@pytest.fixture
def people(rig):
    return [rig.register(name) for name in ("Ada", "Bo", "Cy", "Di")]


@pytest.fixture
def cup(people):
    return start_with(people[0], people, turn_seconds=600)


def resign_one(player, lanes=NO_BACKGROUND):
    match = player.get("/v1/me/matches?status=playing")["items"][0]
    player.resign(f"/v1/matches/{match['id']}")
    player.rig.work(lanes)


def counted(view):
    """How many matches were played, and how many are in the standings."""
    assert sum(row["matches"] for row in view["standings"]) == 2 * view["standings_played"]
    return view["played"], view["standings_played"]


def never(*_):
    raise AssertionError("this was to be spared")


def test_a_reader_gets_the_workers_standings_and_is_told_how_far_they_go(
    rig, people, cup, monkeypatch
):
    resign_one(people[1])
    assert counted(rig.anyone.get(cup)) == (1, 0)
    rig.wait(5)
    rig.restart()
    monkeypatch.setattr(Standings, "of", never)
    assert counted(rig.anyone.get(cup)) == (1, 1)
    cells = rig.anyone.get(f"{cup}/crosstable")["cells"]
    assert sum(cell["matches"] for row in cells for cell in row if cell) == 2


@pytest.mark.parametrize("action", ["pause", "cancel", "withdraw"])
def test_anything_but_a_result_shows_without_a_worker(rig, people, cup, action):
    resign_one(people[1])
    assert counted(people[0].post(f"{cup}/{action}")) == (1, 1)
    assert counted(rig.anyone.get(cup)) == (1, 1)


def test_the_standings_are_complete_as_soon_as_it_is_finished(rig, people, cup):
    for player in people[1:]:
        while player.get("/v1/me/matches?status=playing")["items"]:
            rig.anyone.get(cup)
            resign_one(player)
    while rig.anyone.get(cup)["status"] == "running":
        resign_one(people[0])
    view = rig.anyone.get(cup)
    assert counted(view) == (12, 12)
    assert view["winners"] == [row["entrant"] for row in view["standings"] if row["rank"] == 1]
    assert sum(int(row["matches"]) for row in rows_of(rig.anyone.get(f"{cup}/standings.csv"))) == 24


def test_with_no_worker_the_standings_still_catch_up(rig, people, cup):
    resign_one(people[1])
    rig.time += OVERDUE_MS
    assert counted(rig.anyone.get(cup)) == (1, 1)


def test_a_new_process_folds_on_from_the_checkpoint(rig, people, cup, monkeypatch):
    resign_all(people[1])
    people[0].post(f"{cup}/cancel")
    rig.work()
    folded = rig.service.tournaments.get(id_of(cup))
    monkeypatch.setattr(Tournaments, "evolve", never)
    loaded = rig.another_process().tournaments.get(id_of(cup))
    assert loaded == folded


class Trap:
    def __reduce__(self):
        return pytest.exit, ("a value in Redis called a function",)


@pytest.mark.parametrize(
    "damage", [b"junk", zlib.compress(pickle.dumps(Trap())), None], ids=["junk", "trap", "gone"]
)
def test_damaged_or_missing_digests_change_no_answer(rig, people, cup, damage):
    resign_all(people[1])
    people[0].post(f"{cup}/cancel")
    rig.work()
    view, names = rig.anyone.get(cup), rig.keys("index", "digests")
    for name in names:
        key = rig.service.db.key("index", "digests", name)
        if damage is None:
            rig.redis.delete(key)
        else:
            rig.redis.set(key, damage)
    rig.restart()
    assert rig.anyone.get(cup) == view
    rig.work()
    assert rig.keys("index", "digests") == names
    assert rig.service.tournaments.digests.checkpoint(id_of(cup))


def test_a_rebuild_makes_the_digests_again_and_deleting_removes_them(rig, people, cup):
    names = rig.keys("index", "digests")
    rebuilding.rebuild(rig.service)
    assert names
    assert not rig.keys("index", "digests")
    rig.work()
    assert rig.keys("index", "digests") == names
    people[0].delete(cup)
    rig.wait(5)
    assert not rig.keys("index", "digests")


def test_a_kept_reply_follows_a_rename(rig, people, cup):
    tag = {"If-None-Match": rig.anyone.send("GET", cup).headers["ETag"]}
    rig.anyone.get(cup, headers=tag, expect=304)
    people[1].patch("/v1/me/settings", {"name": "Bobby"})
    assert "Bobby" in [row["name"] for row in rig.anyone.get(cup, headers=tag)["standings"]]


def test_a_history_comes_whole_in_small_parts_and_is_rendered_once(rig, people, cup, monkeypatch):
    for player in people:
        resign_all(player)
    whole = rig.anyone.get(f"{cup}/events")["events"]
    assert [event["version"] for event in whole] == [*range(1, rig.anyone.get(cup)["version"] + 1)]
    monkeypatch.setattr(present, "_shown", never)
    monkeypatch.setattr(events, "_PART_BYTES", 0)
    parts, after = [], 0
    while (part := rig.anyone.get(f"{cup}/events?after={after}"))["events"]:
        parts.append(part["events"])
        after = part["version"]
    assert len(parts) == len(rig.service.tournaments.streams.read(id_of(cup)))
    assert [event for part in parts for event in part] == whole


def test_a_large_swiss_is_paired_by_a_background_worker(rig, people, monkeypatch):
    monkeypatch.setattr(swiss, "QUICK_FIELD", 2)
    cup = start_with(people[0], people, format="swiss")
    for player in people[:2] * 2:
        resign_one(player)
    view = rig.anyone.get(cup)
    assert (view["status"], view["round"], view["played"]) == ("running", 1, 4)
    rig.work()
    assert rig.anyone.get(cup)["round"] == 2


@pytest.mark.parametrize("size", [13, 14, 41])
def test_a_first_swiss_round_needs_no_search_to_be_the_cheapest(size, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(matchings, "cheapest", never)
        quick = Sim(bots(size), format="swiss").t
    monkeypatch.setattr(swiss, "LOOK_AHEAD", size)
    monkeypatch.setattr(matchings, "cheapest_that_lasts", lambda c, *_: matchings.cheapest(c))
    searched = Sim(bots(size), format="swiss").t
    assert (quick.pairings, quick.byes) == (searched.pairings, searched.byes)


def test_a_round_robin_that_is_too_large_says_what_would_fit(rig, people):
    terms = {"registration": "open", "max_entrants": 300}
    refusal = people[0].post("/v1/tournaments", terms, expect="invalid")
    assert "at most 2 matches a pairing, or the swiss format" in refusal["detail"]
    organise(people[0], [], **terms, matches_per_pairing=2)
    organise(people[0], [], **terms, matches_per_pairing=10, format="swiss")


def test_a_crowd_shares_one_run_that_began_after_it_asked():
    flights, running, go, runs = SingleFlight(), Event(), Event(), []

    def work():
        runs.append(None)
        running.set()
        go.wait()
        return len(runs)

    with ThreadPoolExecutor(6) as threads:
        first = threads.submit(flights.call, "key", work)
        running.wait()
        crowd = [threads.submit(flights.call, "key", work) for _ in range(5)]
        wait_for(lambda: all(each.running() for each in crowd))
        go.set()
    assert first.result() == 1
    assert min(each.result() for each in crowd) == 2
    assert len(runs) < 6


def test_a_memo_makes_a_value_once_unless_there_is_no_room():
    memo = Memo(room=5, seconds=60)
    assert [memo.get("a", make, len) for make in (lambda: "tiny", never)] == ["tiny", "tiny"]
    assert [memo.get("b", lambda w=word: w, len) for word in ("too large", "new")] == [
        "too large",
        "new",
    ]

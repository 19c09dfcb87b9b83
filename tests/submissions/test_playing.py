import os
import signal
from random import Random
from types import SimpleNamespace

import pytest

from cardhockey.runners import uploads
from cardhockey.runners.sandbox import build
from cardhockey.runners.sandbox.build import SandboxUnavailable
from cardhockey_workers.runner import TaskExecutor
from tests.runners.uploads import bot
from tests.submissions.handing import (
    PLAIN,
    REMEMBERING,
    checked,
    cup,
    matches_of,
    moves_in,
    path_of,
    upload,
)


def against(submission):
    return ["me", submission["entrant"], "bot:counter", submission["entrant"]]


def test_an_author_plays_their_bot_and_it_is_shown_by_name(me):
    made = checked(me, name="Slapshot")
    match = me.create(seats=against(made))
    assert me.finish(match)["seats"][1]["bot"]["name"] == "Slapshot"
    assert {substitute for *_, substitute in moves_in(me, match)} == {None}

    me.delete(path_of(made))
    me.get(path_of(made), expect="not_found")
    assert me.get("/v1/me/submissions")["items"] == []
    assert me.rig.keys("source") == me.rig.keys("report") == []
    assert me.get("/v1/me/matches")["items"][0]["seats"][3]["bot"]["name"] == "Slapshot"
    assert me.get(f"{match}/replay")["names"][made["entrant"][4:]] == "Slapshot"
    assert "Slapshot" in me.get("/v1/players/me/matches.csv")
    assert checked(me)["id"] == made["id"]


def test_a_tournament_of_uploads_runs_by_itself_and_follows_its_seed(either_rig):
    me = either_rig.register()
    entrants = [checked(me, name="First")["entrant"], checked(me, REMEMBERING)["entrant"]]
    cups = [cup(me, *entrants, seed="same") for _ in range(2)]
    either_rig.work()
    view = me.get(cups[0])
    assert (view["status"], view["move_fuel"], view["memory_mb"]) == ("finished", 25 * 10**8, 128)
    assert {row["name"] for row in view["standings"]} == {"First", "Tester's bot"}
    first, second = ([moves_in(me, match) for match in matches_of(me, each)] for each in cups)
    assert first == second
    assert {substitute for moves in first for *_, substitute in moves} == {None}


def test_only_its_owner_enters_a_private_submission(rig, me):
    made, other = checked(me), rig.register()
    entrant = made["entrant"]
    shared = me.create(seats=["me", f"player:{other.id}", entrant, "bot:counter"])
    other.post(f"{shared}/join")
    me.resign(shared)
    waiting, playing = other.create(seats=["me", "open", "open", "open"]), other.create()
    registering = cup(other)
    attempts = [
        ("/v1/matches", {"seats": against(made)}, 201),
        (f"{waiting}/fill", {"bot": entrant}, 200),
        (f"{playing}/hand-over", {"seat": 0, "bot": entrant}, 200),
        (f"{shared}/forks", {"at": 1, "seats": against(made)}, 201),
        (f"{shared}/rematch", {}, 200),
        ("/v1/tournaments", {"entrants": [entrant, "bot:random"]}, 201),
        (f"{registering}/entrants", {"entrants": [entrant]}, 200),
    ]
    for path, body, _ in attempts:
        assert "private" in other.post(path, body, expect=422)["detail"]
    assert rig.anyone.get("/v1/submissions")["items"] == []

    other.patch(path_of(made), {"public": True}, expect="not_the_owner")
    me.patch(path_of(made), {"public": True})
    assert [each["id"] for each in rig.anyone.get("/v1/submissions")["items"]] == [made["id"]]
    for path, body, status in attempts:
        other.post(path, body, expect=status)
    other.get(f"{path_of(made)}/source", expect="not_the_owner")
    other.delete(path_of(made), expect="not_the_owner")

    me.post(f"{cup(other, registration='open')}/entries", {"submission": made["id"]})
    assert other.send("GET", f"{path_of(made)}/source").data == PLAIN
    assert "report" not in other.get(path_of(made))


def test_a_submission_is_seated_only_in_a_game_that_it_passed(me):
    def refusal(submission, ruleset="classic"):
        terms = {"ruleset": ruleset, "seats": against(submission)}
        return me.post("/v1/matches", terms, expect=422)["detail"]

    assert "not checked for pub" in refusal(checked(me), "pub")
    assert "rejected" in refusal(checked(me, b"oops"))
    assert "being checked" in refusal(upload(me, REMEMBERING))
    assert "no submission" in refusal({"entrant": "bot:upload.nothing"})


def test_a_submission_that_is_needed_cannot_be_deleted(me):
    made = checked(me)
    match, tournament = me.create(), cup(me)
    me.post(f"{match}/hand-over", {"seat": 0, "bot": made["entrant"]})
    me.post(f"{tournament}/entrants", {"entrants": [made["entrant"]]})
    assert "tournament" in me.delete(path_of(made), expect="submission_in_use")["detail"]
    me.post(f"{tournament}/cancel")
    assert "match" in me.delete(path_of(made), expect="submission_in_use")["detail"]
    me.rig.work()
    me.delete(path_of(made))


def test_a_deleted_account_leaves_nothing_of_its_bots(rig, me):
    made, other = checked(me, bot("print('hello')"), name="Mine"), rig.register()
    me.delete(path_of(upload(me, REMEMBERING)))
    me.patch(path_of(made), {"public": True})
    over = other.create(seats=[made["entrant"]] * 4)
    rig.work()
    playing, tournament = (
        other.create(seats=against(made)),
        cup(other, made["entrant"], "bot:random"),
    )
    assert rig.keys("log")

    me.delete("/v1/me")
    for kind in ("submission", "source", "report", "log", "logs", "index:submissions"):
        assert rig.keys(kind) == []
    assert other.get(over)["seats"][0]["bot"]["name"] == "Deleted bot"
    assert other.finish(playing)["status"] == "finished"
    assert other.get(tournament)["status"] == "finished"


def test_the_organiser_sets_the_budget_within_the_operators_limits(make_rig):
    me = make_rig(max_move_fuel=3 * 10**9, max_sandbox_mb=200).register()
    entrant = checked(me, bot("import time; time.sleep(0.01)"))["entrant"]
    for term, value in ("move_fuel", 4 * 10**9), ("memory_mb", 201), ("move_fuel", 5):
        assert term in me.post("/v1/tournaments", {term: value}, expect=422)["errors"]

    tight = cup(me, entrant, "bot:random", move_fuel=10**7, memory_mb=64)
    live = cup(me, entrant, "me", move_fuel=10**7)
    me.post(f"{live}/start")
    me.rig.work()
    assert me.get(tight)["standings"][1]["forfeits"] == 2
    for match in (matches_of(me, tight)[0], matches_of(me, live)[0]):
        me.finish(match)
        assert "timeout" in {substitute for *_, substitute in moves_in(me, match)}
        assert me.get(f"{match}/logs")["items"][0]["turns"][0]["fault"]["kind"] == "out_of_fuel"


def test_a_match_goes_on_with_the_same_moves_in_another_worker(rig, me, sandbox):
    seats = against(checked(me, REMEMBERING))
    whole, broken = (me.create(seats=seats, seed="same") for _ in range(2))
    me.finish(whole)
    for _ in range(6):
        me.post(f"{broken}/moves", me.get(broken)["legal_moves"][-1])
        rig.work()
    sandbox.close()  # a killed worker takes its sandbox with it
    rig.worker = TaskExecutor(rig.another_process())
    me.finish(broken)
    assert moves_in(me, broken) == moves_in(me, whole)


def test_no_move_is_made_for_a_bot_when_the_sandbox_fails(rig, me, sandbox, monkeypatch):
    match = me.create(seats=[checked(me)["entrant"]] * 4)

    def fail(*_):
        raise SandboxUnavailable

    with monkeypatch.context() as patched:
        patched.setattr(sandbox, "ask", fail)
        with pytest.raises(SandboxUnavailable):
            rig.work()
    assert moves_in(me, match) == []
    rig.wait(10)
    assert me.get(match)["status"] == "finished"
    assert {substitute for *_, substitute in moves_in(me, match)} == {None}


@pytest.fixture
def killing(sandbox, monkeypatch):
    """Once it is given a `chance`, it kills the sandbox nine times, three in a row."""
    real, rng, state = sandbox._request, Random(1), SimpleNamespace(chance=0, burst=0, kills=0)

    def request(*arguments):
        if not state.burst and state.kills < 9 and rng.random() < state.chance:
            state.burst = 3
        if state.burst:
            state.burst, state.kills = state.burst - 1, state.kills + 1
            os.kill(sandbox._process._child.pid, signal.SIGKILL)
        return real(*arguments)

    monkeypatch.setattr(sandbox, "_request", request)
    return state


@pytest.mark.parametrize("work", ["check", "live match", "tournament"])
def test_kills_of_the_sandbox_change_nothing(rig, me, killing, work):
    entrant = checked(me, REMEMBERING)["entrant"]

    def outcome():
        if work == "check":
            return checked(rig.register(), REMEMBERING)["report"]
        if work == "live match":
            me.finish(match := me.create(seats=against({"entrant": entrant}), seed="same"))
            return moves_in(me, match)
        tournament = cup(me, entrant, "bot:random", seed="same")
        rig.work()
        return [moves_in(me, match) for match in matches_of(me, tournament)]

    calm = outcome()
    killing.chance = 0.1
    assert (outcome(), killing.kills) == (calm, 9)


def test_only_uploads_wait_for_the_build(rig, me, monkeypatch):
    entrant = checked(me)["entrant"]
    with monkeypatch.context() as patched:
        builds = []
        patched.setattr(build, "is_built", lambda _: False)
        patched.setattr(build, "build", lambda *arguments: builds.append(arguments))
        waiting = [path_of(upload(me, REMEMBERING, ruleset="classic"))]
        waiting += me.create(seats=[entrant] * 4), cup(me, entrant, "bot:random")
        house = cup(me, "bot:greedy", "bot:random")
        rig.wait(1)
        assert [me.get(path)["status"] for path in waiting] == ["checking", "playing", "running"]
        assert me.get(house)["status"] == "finished"
    rig.wait(1)
    assert builds
    assert [me.get(path)["status"] for path in waiting] == ["accepted", "finished", "finished"]


def test_a_worker_keeps_only_so_many_bots_loaded(make_rig, monkeypatch):
    monkeypatch.setattr(uploads, "MAX_PROGRAM_BYTES", 1 << 20)
    me = make_rig().register()
    tournament = cup(me, checked(me)["entrant"], checked(me, REMEMBERING)["entrant"])
    me.rig.work()
    assert len(me.rig.worker.service.uploads._loaded) == 1
    for match in matches_of(me, tournament):
        assert {substitute for *_, substitute in moves_in(me, match)} == {None}


def test_uploaded_code_never_runs_outside_the_sandbox(rig, me, tmp_path):
    decoy = tmp_path / "ran"
    mark = (
        f"import contextlib\nwith contextlib.suppress(OSError): open({str(decoy)!r}, 'w').close()"
    )
    file = bot(mark, top=mark)
    made = checked(me, file)
    played = [me.create(seats=[made["entrant"]] * 4), cup(me, made["entrant"], "bot:random")]
    rig.work()
    assert [me.get(path)["status"] for path in played] == ["finished", "finished"]
    assert not decoy.exists()
    exec(file, {})  # outside, it would have shown
    assert decoy.exists()

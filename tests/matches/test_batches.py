"""Moves that are stored together, and how little an ordinary one writes."""

from queue import SimpleQueue

import pytest

from cardhockey import thread_pool
from cardhockey.accounts.rules.players import Caller
from cardhockey.engine.refusals import CardNotInHand
from cardhockey.matches.jobs import duties
from cardhockey.matches.routes.moves import intent_of
from cardhockey.matches.use_cases import moves
from tests.rig import ME, id_of
from tests.sockets import first_move


@pytest.fixture
def send_together(rig, me, monkeypatch):
    """Submit moves while the pool is held back. Gives their outcomes, and each batch's size."""

    def send_together(*sent):
        held, sizes, outcomes = [], [], [SimpleQueue() for _ in sent]
        streams = rig.service.matches.streams
        append = streams.append_each
        with monkeypatch.context() as patched:
            patched.setattr(thread_pool, "submit", held.append)
            for each, outcome in zip(sent, outcomes, strict=True):
                intent = intent_of(each["move"])
                moves.submit_move(rig.service, Caller(me.id), each["match_id"], intent, outcome.put)
        monkeypatch.setattr(
            streams, "append_each", lambda a, **how: sizes.append(len(a)) or append(a, **how)
        )
        [store] = held
        store()
        return [outcome.get(timeout=60) for outcome in outcomes], sizes

    return send_together


def test_waiting_moves_share_one_call_and_a_refusal_spoils_none(me, send_together):
    views = [me.get(me.create(seats=ME)) for _ in range(3)]
    sent = list(map(first_move, views))
    sent[1]["move"]["card"] = views[1]["seats"][0]["hand"][0]
    (first, refused, third), sizes = send_together(*sent)
    assert (first.state.version, type(refused), third.state.version) == (4, CardNotInHand, 4)
    assert sizes == [2]


def test_a_move_that_is_twice_in_a_batch_is_played_once(rig, me, send_together):
    match = me.create(seats=ME)
    outcomes, _ = send_together(*[first_move(me.get(match))] * 2)
    assert [each.state.version for each in outcomes] == [4, 4]
    assert len(rig.stream(id_of(match))) == 2


def test_a_crowd_is_stored_in_several_batches(me, send_together, monkeypatch):
    monkeypatch.setattr("cardhockey.store.batches._LARGEST", 2)
    outcomes, sizes = send_together(*[first_move(me.get(me.create(seats=ME))) for _ in range(5)])
    assert ([each.state.version for each in outcomes], sorted(sizes)) == ([4] * 5, [1, 2, 2])


@pytest.mark.parametrize("turn_seconds", [None, 10])
def test_an_ordinary_move_changes_only_its_stream_if_the_turn_stays_with_its_player(
    rig, me, turn_seconds
):
    def stored():
        keys = rig.keys()
        return {key: rig.redis.dump(rig.service.db.key(key)) for key in keys}

    match = me.create(seats=ME, turn_seconds=turn_seconds)
    rig.time += 1_000
    before = stored()
    me.move(match)
    changed = {key for key, value in stored().items() if value != before.get(key)}
    assert changed - {"last-up"} == {f"match:{id_of(match)}"}


def test_a_deadline_that_play_has_passed_is_put_back(rig, me):
    match = me.create(seats=ME, turn_seconds=10)
    rig.wait(6)
    me.move(match)
    rig.wait(9.9)
    assert me.get(match)["version"] == 4
    rig.wait(0.1)
    assert me.events(match)[-1]["substitute"] == "timeout"


def test_the_clock_survives_a_move_that_overtakes_the_worker(rig, me, monkeypatch):
    match, commit = me.create(seats=ME, turn_seconds=10), duties._commit

    def overtaken(*arguments):
        monkeypatch.undo()
        rig.time -= 1  # at the API, whose clock is a little behind, the move is in time
        me.move(match)
        rig.time += 1
        return commit(*arguments)

    monkeypatch.setattr(duties, "_commit", overtaken)
    rig.wait(10)
    assert [event["substitute"] for event in me.events(match, "card_played")] == [None]
    rig.wait(10)
    assert me.events(match, "card_played")[1]["substitute"] == "timeout"


def test_turns_come_in_pages_past_the_matches_that_wait_for_others(rig, me):
    mine = []
    for _ in range(3):
        mine.append(id_of(me.create(seats=ME)))
        rig.time += 1
        me.create(seats=["me", "open", "open", "open"])
        rig.time += 1
    first = me.get("/v1/me/turns?limit=2")
    second = me.get(f"/v1/me/turns?limit=2&cursor={first['next']}")
    assert [each["id"] for each in first["items"] + second["items"]] == mine
    assert second["next"] is None


def test_a_moves_reply_is_the_view_and_shows_a_new_name(rig, me):
    match = me.create(seats=ME, turn_seconds=10, metadata={"table": 1})
    for name in "Before", "After":
        me.patch("/v1/me/settings", {"name": name})
        rig.time += 1
        assert me.move(match)["match"] == me.get(match)


def test_asking_for_turns_reads_only_the_matches_that_have_one(rig, me, monkeypatch):
    mine, asked = me.create(seats=ME), []
    me.create(seats=["me", "open", "open", "open"])
    monkeypatch.setattr(rig.service.matches, "load_each", lambda ids: asked.extend(ids) or ())
    me.get("/v1/me/turns")
    assert asked == [id_of(mine)]

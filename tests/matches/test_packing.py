"""Packed matches: their form, and that nobody can tell them from streams."""

import base64
import json
from hashlib import sha256
from random import Random

import pytest

from cardhockey.bots.house import HOUSE_BOTS
from cardhockey.bots.turns import play_out
from cardhockey.engine import DECK, Create, Replay, replay_to_json
from cardhockey.matches.jobs import past_matches
from cardhockey.matches.rules.history import History
from cardhockey.matches.rules.summaries import outcome_of
from cardhockey.matches.store import packing
from cardhockey.matches.store.packing import DICTIONARY
from cardhockey.operations import backups, retention
from cardhockey.store import backup_files
from tests.engine.games import FIXTURES, random_steps
from tests.rig import ME, id_of

PINNED = [
    json.loads(line)
    for file in sorted(FIXTURES.glob("format-*/matches.ndjson"))
    for line in file.read_bytes().splitlines()
]


def key_of(rig, match):
    return rig.service.matches.streams.key(id_of(match))


def as_a_stream(rig, history):
    """Store a finished match as format 1 did."""
    key = key_of(rig, history.id)
    rig.redis.delete(key)
    for version, at, command, actor, events in history.commits:
        fields = {"c": command, "a": actor, "e": rig.service.matches.encode(events)}
        rig.redis.xadd(key, fields, f"{version}-{at}")


def resigned(me):
    me.resign(match := me.create(seats=ME), seat=0)
    return me.rig.service.matches.get(id_of(match))


def test_the_dictionary_never_changes():
    assert (
        sha256(DICTIONARY).hexdigest()
        == "9890f5110beb1e4ef9e821f23fc3b5530399500aa3c9d5021e65c165d9175ba2"
    )


@pytest.mark.parametrize("pinned", PINNED, ids=lambda pinned: pinned["name"])
def test_what_a_format_stored_is_read_for_good(rig, pinned):
    rig.redis.set(key_of(rig, pinned["id"]), base64.b64decode(pinned["packed"]))
    commits = rig.service.matches.get(pinned["id"]).commits
    lines = [[*commit[:4], rig.service.matches.encode(commit.events)] for commit in commits]
    assert lines == pinned["commits"]
    [outline] = rig.service.matches.survey([pinned["id"]])
    assert outcome_of(outline) == outcome_of(rig.service.matches.get(pinned["id"]))


@pytest.mark.parametrize("ruleset", ["classic", "pub"])
@pytest.mark.parametrize("seed", range(6))
def test_events_times_and_actors_come_back_as_they_were(ruleset, seed):
    rng = Random(seed)
    decks = (tuple(rng.sample(DECK, 52)),) if seed % 2 else None
    steps = random_steps(ruleset, {}, seed, decks=decks, seats=("guest:\t\n\0é",) * 4)
    history = History.played("id", steps, lambda: rng.randrange(2**41))
    packed = packing.pack(history)
    *commits, last = packing.unpack("id", packed)
    assert commits == [commit._replace(command=0) for commit in history.commits[:-1]]
    assert last == history.last
    assert outcome_of(packing.outline("id", packed)) == outcome_of(history)


@pytest.mark.parametrize("lapses", [False, True])
def test_a_pub_match_of_bots_takes_little_more_room_than_a_classic_one(lapses):
    def size(**terms):
        create = Create(seed="s" * 64, seats=("bot:greedy",) * 4, **terms)
        steps = list(play_out(create, [HOUSE_BOTS["greedy"].make()] * 4))
        history = History.played("id", steps, lambda: 0)
        found = packing.unpack("id", packed := packing.pack(history))
        assert [each.events for each in found] == [each.events for each in history.commits]
        return len(packed)

    assert size(ruleset="pub", options={"puck_lapses": lapses}) < size() + 200


def test_damage_is_noticed(me):
    packed = packing.pack(resigned(me))
    for damaged in packed[:-3], packed[:60] + bytes([packed[60] ^ 1]) + packed[61:]:
        with pytest.raises(ValueError, match="a packed match is"):
            packing.unpack("id", damaged)


@pytest.mark.parametrize("ruleset", ["classic", "pub"])
def test_every_move_can_be_sent_again_after_the_end(rig, me, ruleset):
    match, sent = me.create(ruleset=ruleset, seats=ME), []
    view = me.get(match)
    while view["legal_moves"]:
        rig.time += 700
        if len(sent) == 9:  # the move that follows has a version that is not the latest
            me.post(f"{match}/hand-over", {"seat": (view["turn"] + 2) % 4})
        move, key = view["legal_moves"][-1], {"Idempotency-Key": str(len(sent))}
        request = (move, key) if len(sent) % 7 == 3 else ({**move, "version": view["version"]}, {})
        sent.append((*request, me.post(f"{match}/moves", request[0], headers=request[1])))
        view = sent[-1][-1]["match"]
    assert rig.redis.type(key_of(rig, match)) == b"string"
    rig.restart()
    for move, headers, reply in sent[:25] + sent[-3:]:
        assert me.post(f"{match}/moves", move, headers=headers) == reply
    # This move came without a version, so the same one with a version is no resend.
    unsent = {**sent[3][0], "version": sent[2][-1]["match"]["version"]}
    me.post(f"{match}/moves", unsent, expect="stale_version")


def test_a_process_that_cached_the_match_in_play_reads_its_end(rig, me):
    match, elsewhere = me.create(), rig.another_process()
    rig.work()
    seen = elsewhere.matches.get(id_of(match)).version
    me.resign(match)
    history = elsewhere.matches.get(id_of(match))
    assert history.match == rig.service.matches.get(id_of(match)).match
    assert list(elsewhere.matches.commits(history.id, seen)) == [history.last]
    assert elsewhere.matches.get(id_of(match)) is history


def test_a_summary_is_kept_only_while_the_packed_match_cannot_give_it(make_rig):
    rig = make_rig(retention_days=1)
    me, summaries = rig.register(), rig.service.db.key("index", "summaries")
    plain, filled = me.create(), me.create(seats=["me", *["open"] * 3])
    me.post(f"{filled}/fill", {"bot": "random"})
    me.resign(plain), me.resign(filled)
    branch = me.post(f"{plain}/forks", {"at": 3, "seats": ME}, expect=201)["id"]
    me.resign(f"/v1/matches/{branch}", seat=0)
    listed = me.get("/v1/me/matches")
    assert len(listed["items"]) == 3
    assert rig.redis.hkeys(summaries) == [branch.encode()]
    rig.wait(days=2)
    retention.retire_old_matches(rig.service)
    assert (rig.keys("match"), me.get("/v1/me/matches")) == ([], listed)


@pytest.mark.parametrize("pages", [0, 1])
def test_a_backup_keeps_a_match_that_is_packed_as_it_is_read(either_rig, monkeypatch, pages):
    rig = either_rig
    history = resigned(rig.register())
    as_a_stream(rig, history)
    ask, asked = backup_files._ask, []

    def packing_meanwhile(*request):
        if len(asked) == pages:
            rig.service.matches.renew([history])
        asked.append(request)
        return ask(*request)

    monkeypatch.setattr(backup_files, "_ask", packing_meanwhile)
    monkeypatch.setattr(backup_files, "_ITEMS_AT_ONCE", 1)
    key = key_of(rig, history.id)
    pieces = list(backup_files.dump(rig.redis, [key.encode()]))
    assert [piece.type for piece in pieces] == ["stream"] * pages + ["string"]
    rig.redis.delete(key)
    backup_files.load(rig.redis, pieces)
    assert list(rig.another_process().matches.get(history.id).entries()) == list(history.entries())


def test_a_backup_leaves_the_format_as_it_is_and_says_which_it_holds(rig, me, tmp_path):
    key, file = rig.service.db.key("format"), tmp_path / "backup"
    rig.redis.set(key, 1)
    backups.back_up(rig.another_process(), file)
    assert (rig.redis.get(key), backup_files.header(file)["store_format"]) == (b"1", 1)

    def upgrading(pieces):
        rig.another_process().db.check_format()
        return pieces

    with pytest.raises(backup_files.BackupFileError, match="upgraded during the backup"):
        backups.back_up(rig.another_process(), file, upgrading)
    backups.back_up(rig.another_process(), file)
    assert (rig.redis.get(key), backup_files.header(file)["store_format"]) == (b"4", 4)


def test_a_packed_match_is_served_as_its_stream_was(rig, me):
    history = resigned(me)
    as_a_stream(rig, history)
    past_matches.begin_packing(rig.service)
    rig.work()
    assert rig.redis.type(key_of(rig, history.id)) == b"string"
    rig.restart()
    events = replay_to_json(Replay(tuple(history.entries())))["events"]
    assert me.get(f"/v1/matches/{history.id}/replay")["events"] == events

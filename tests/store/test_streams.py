"""The store's contract, on fakeredis and on real Redis."""

import pytest

from cardhockey.commits import Claim
from cardhockey.engine import legal_moves
from cardhockey.service import Service
from cardhockey.store.connection import connect
from cardhockey.store.database import Database, NewerFormat
from cardhockey.store.due import Task
from cardhockey.store.repository import Request
from cardhockey.store.streams import PACKED, Append, Conflict, EncodedCommit, Streams
from tests.rig import ME, id_of

FIRST, SECOND = EncodedCommit(3, 1000, 11, "", "[1]"), EncodedCommit(4, 900, 22, "2", '["é\\n"]')


@pytest.fixture
def rig(either_rig):
    return either_rig


@pytest.fixture
def streams(rig):
    made = Streams(rig.service.db, rig.service.due, rig.service.hub, "sample")
    made.append(Append("a", "", [FIRST]))
    return made


def test_commits_come_back_as_they_were_appended(streams):
    streams.append(Append("a", FIRST.head, [SECOND]))
    assert streams.read("a") == [FIRST, SECOND]
    assert streams.read("a", 4) == [SECOND]
    assert streams.read("unknown") == []
    assert streams.ids() == {"a"}


@pytest.mark.parametrize(
    "head", ["", FIRST._replace(version=2).head, FIRST._replace(command=12).head]
)
def test_an_append_on_another_head_writes_nothing_at_all(rig, streams, head):
    before = rig.keys()
    with pytest.raises(Conflict):
        streams.append(
            Append(
                "a",
                head,
                [SECOND],
                writes=[("SET", rig.service.db.key("extra"), "1")],
                due={Task("sample", "a"): 5},
                claim=Claim("key", "print"),
            )
        )
    assert (streams.read("a"), rig.keys()) == ([FIRST], before)


def test_of_appends_made_together_only_the_one_in_conflict_is_left_out(rig, streams):
    appends = [Append(name, "", [SECOND], (), {Task("sample", name): 5}) for name in "bac"]
    assert streams.append_each(appends) == [True, False, True]
    assert [streams.read(name) for name in "abc"] == [[FIRST], [SECOND], [SECOND]]
    assert [rig.service.due.holds(Task("sample", name)) for name in "abc"] == [False, True, True]


def test_a_packed_stream_keeps_its_id_and_its_head(streams):
    packed = SECOND.head.encode() + b"\n" + bytes(range(256))
    for _ in range(2):  # the second time, as by a client that lost the reply
        streams.append(Append("a", FIRST.head, [SECOND], packed=packed))
    for head in "", FIRST.head:
        with pytest.raises(Conflict):
            streams.append(Append("a", head, [SECOND._replace(command=1)]))
    streams.append(Append("a", SECOND.head, (), packed=b"a rebuild leaves it as it is"))
    assert (streams.read("a"), streams.ids()) == (packed, {"a"})
    assert streams.last_of(["a", "unknown"]) == [PACKED, None]


def test_the_same_append_sent_again_succeeds_once(streams):
    for _ in range(2):
        streams.append(Append("a", FIRST.head, [SECOND]))
    assert streams.read("a") == [FIRST, SECOND]


def test_a_receipt_is_stored_with_its_append_and_bars_another(rig, streams):
    claim = Claim("key", "print")
    streams.append(Append("a", FIRST.head, [SECOND], claim=claim))
    assert streams.receipt(claim) == ("print", "a", 3, 4)
    with pytest.raises(Conflict):
        streams.append(Append("b", "", [FIRST], claim=claim))


def test_a_cached_match_is_dropped_when_a_restore_reuses_its_version(rig, me):
    match = me.create(seats=ME)
    lost = me.move(match)["match"]
    last = rig.stream(id_of(match))[-1]
    key = rig.service.matches.streams.key(id_of(match))
    kept = rig.redis.xrange(key)[:-1]
    rig.redis.delete(key)
    for entry_id, fields in kept:
        rig.redis.xadd(key, fields, id=entry_id)

    elsewhere = rig.another_process()
    history = elsewhere.matches.get(id_of(match))
    other = legal_moves(history.match, 2)[-1]
    assert (
        elsewhere.matches.commit(history.id, history, Request([other], "2")).state.version
        == last.version
    )

    reply = me.post(f"{match}/moves", {**lost["legal_moves"][0], "version": lost["version"]})
    assert reply["match"]["played"][0] == other.card != lost["played"][0]


def test_a_store_of_a_newer_format_is_refused_untouched(rig, me):
    rig.redis.set(rig.service.db.key("format"), 5)
    before = rig.keys()
    with pytest.raises(NewerFormat, match="format 5"):
        Service(rig.config, rig.redis).db.check_format()
    rig.restart()
    assert "Upgrade" in me.post("/v1/matches", expect=503)["detail"]
    assert rig.keys() == before


def test_a_prefix_is_never_read_as_a_pattern(any_redis):
    any_redis.set("glob-x:match:1", 1)
    any_redis.set("glob-*:match:2", 1)
    assert list(Database(any_redis, "glob-*").scan("match")) == ["2"]


def test_a_classic_match_fits_in_about_nine_kilobytes_and_once_it_is_over_in_one(
    make_rig, shared_redis
):
    rig = make_rig(connect(shared_redis.url))
    players = [rig.register() for _ in range(4)]
    match = players[0].create(seats=["me", "open", "open", "open"])
    for player in players[1:]:
        player.post(f"{match}/join")
    key = rig.service.matches.streams.key(id_of(match))
    rig.redis.config_set("rdbcompression", "no")
    while (turn := rig.anyone.get(match)["turn"]) is not None:
        size = len(rig.redis.dump(key))
        rig.time += 4_000
        view = players[turn].get(match)
        matching = [move for move in view["legal_moves"] if move["card"][0] == view["match_rank"]]
        players[turn].post(f"{match}/moves", (matching or view["legal_moves"])[0])
    # Redis allocates a stream in nodes of 4 KB, so what matters is room to spare in two.
    assert size < 7_800
    assert rig.redis.memory_usage(key) < 1_000

"""However a replay is padded, its import stores little, and keeps the play."""

import json
from random import Random

import pytest

from cardhockey.engine import (
    Create,
    Replay,
    advance,
    legal_moves,
    read_replay,
    replay_to_json,
    verify,
)
from cardhockey.engine.commands import (
    Abandon,
    Branch,
    HandOver,
    OpenSeat,
    Reclaim,
    RestartClock,
    TakeSeat,
)
from cardhockey.engine.decisions import next_to_act
from cardhockey.engine.forms import Entry
from cardhockey.matches.use_cases import imports
from tests.rig import START

rng = Random(0)
BOTS = ("bot:random",) * 4


def noise():
    return "".join(chr(rng.randrange(0x4E00, 0x9FFF)) for _ in range(40))


def replay_with(padding, ruleset="classic"):
    """A match with the padding after its tenth move."""
    steps = [advance(None, Create(ruleset=ruleset, seed="padded", seats=BOTS))]
    while (seat := next_to_act(steps[-1].match)) is not None:
        steps.append(advance(steps[-1].match, legal_moves(steps[-1].match, seat)[0]))
        for command in padding if len(steps) == 11 else ():
            steps.append(advance(steps[-1].match, command))
    times = [START, *(rng.randrange(START) for _ in steps[1:])]
    events = [(at, event) for at, step in zip(times, steps, strict=True) for event in step.events]
    entries = (Entry(version, *each) for version, each in enumerate(events, 1))
    return replay_to_json(Replay(tuple(entries)))


def cards_in(replay):
    return [(e["at"], e["seat"], e["card"]) for e in replay["events"] if e["type"] == "card_played"]


WAITING = Branch("x", ("open",) * 4)
PADDINGS = {
    "clocks": [RestartClock()] * 1_000,
    "stand-ins": [Branch("x", ("guest:A",) * 4)]
    + [each for _ in range(500) for each in (HandOver(0, rng.randbytes(32).hex()), Reclaim(0))],
    "seats": [WAITING]
    + [each for _ in range(500) for each in (TakeSeat(0, f"guest:{noise()}"), OpenSeat(0))]
    + [TakeSeat(seat, "bot:random") for seat in range(4)],
    "a few large branches": [
        Branch("x", tuple(f"guest:{noise()}" for _ in BOTS)) for _ in range(99)
    ],
    "given up with empty seats": [*[RestartClock()] * 300, WAITING, Abandon("cancelled")],
}


@pytest.mark.parametrize("name", PADDINGS)
def test_padding_is_dropped_and_the_play_is_kept(rig, me, name):
    sent = replay_with(PADDINGS[name])
    match_id = me.post("/v1/replays", sent, expect=201)["id"]
    assert rig.redis.strlen(rig.service.matches.streams.key(match_id)) < 2_500
    kept = me.get(f"/v1/matches/{match_id}/replay")
    assert cards_in(kept) == cards_in(sent)
    assert {**kept["events"][-1], "version": 0} == {**sent["events"][-1], "version": 0}
    assert verify(read_replay(json.dumps(kept).encode()))


def test_a_few_asides_are_kept(me):
    sent = replay_with([RestartClock()] * imports.MAX_IMPORT_ASIDES, "pub")
    match_id = me.post("/v1/replays", sent, expect=201)["id"]
    assert me.get(f"/v1/matches/{match_id}/replay")["events"][1:] == sent["events"][1:]


def test_play_that_is_itself_past_the_limit_is_refused(rig, me, monkeypatch):
    monkeypatch.setattr(imports, "MAX_IMPORT_BYTES", 500)
    assert "the limit is 500" in me.post("/v1/replays", replay_with([]), expect=413)["detail"]
    assert rig.keys("match") == []

"""Deals, draws and observations that released programs rely on.

Each value is what the first release, commit fdb27ca, gave. If one of these tests fails, change the
code and not the value.
"""

import json
from hashlib import sha256

import pytest

from cardhockey.bots.randomness import SeededRandom, rng_for
from cardhockey.engine import Create, advance, legal_moves, move_to_json, view
from cardhockey.training import env
from tests.processes import cardhockey

GAMES = {
    "classic": ("classic", {}),
    "pub": ("pub", {}),
    "lapsing": ("pub", {"puck_lapses": True}),
}


def digest(value):
    """Stands for a value that is too long to write out."""
    return sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()[:16]


def positions(game):
    """A whole match, in which each move is picked by its place among the legal ones."""
    ruleset, options = GAMES[game]
    match = advance(None, Create(ruleset=ruleset, options=options, seed="face-off")).match
    while not match.over:
        yield match
        moves = [move for seat in range(4) for move in legal_moves(match, seat)]
        match = advance(match, moves[match.version % len(moves)]).match


def choices(events):
    """The cards played and the sizes of hand chosen, in order."""
    kinds = {"card_played": "card", "size_chosen": "size"}
    return [event[kinds[event["type"]]] for event in events if event["type"] in kinds]


@pytest.mark.parametrize("game", ["classic", "pub"])
def test_the_first_deal(game):
    match = next(match for match in positions(game) if any(match.hands))
    hands = [" ".join(view(match, [seat]).hand) for seat in range(4)]
    expected = {
        "classic": (
            2,
            [
                "3H 5H 7H QH 3S 5S 6S JS KS 6D 6C TC QC",
                "2H 4H TH AS 2S 8S QS AD 4D 7D JD KD 2C",
                "8H 4S 7S 2D 3D 5D 8D TD QD AC 5C 7C JC",
                "AH 6H 9H JH KH 9S TS 9D 3C 4C 8C 9C KC",
            ],
        ),
        "pub": (0, ["8H 7S 5D 7C", "9D 3C 4C KC", "5S JS 6D TC", "2S 8S QS AD"]),
    }
    assert (match.leader, hands) == expected[game]


@pytest.mark.parametrize("game", GAMES)
def test_the_order_of_every_hand_and_list_of_legal_moves(game):
    seen = [
        (view(match, [seat]).hand, [move_to_json(move) for move in legal_moves(match, seat)])
        for match in positions(game)
        for seat in range(4)
    ]
    expected = {
        "classic": "869c22bb7fd6ea07",
        "pub": "8526da1676044c07",
        "lapsing": "2765e1b4359564ab",
    }
    assert digest(seen) == expected[game]


@pytest.mark.parametrize("ruleset", ["classic", "pub"])
def test_the_revision_of_the_rules(me, ruleset):
    assert me.events(me.create(ruleset=ruleset))[0]["revision"] == 1


def test_a_bots_randomness():
    rng = rng_for(list(positions("classic"))[5], 3)
    draws = [rng.choice(range(1000)), rng.choice(range(1000)), rng.random()]
    assert draws == [736, 411, 0.40263523181680905]


def test_the_draws_of_a_seeded_generator():
    rng = SeededRandom(2**255 + 77)
    assert [rng.choice(range(1000)) for _ in range(4)] == [45, 918, 364, 264]


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("bot", ["random", "greedy", "counter", "expert"])
def test_a_house_bots_moves(rig, me, bot, game):
    ruleset, options = GAMES[game]
    seats = [f"bot:{bot}", "bot:random", "bot:random", "bot:random"]
    match = me.create(ruleset=ruleset, options=options, seed="face-off", seats=seats)
    rig.work()
    expected = {
        ("random", "classic"): "c48f402cc1542603",
        ("random", "pub"): "942831fa597db3ad",
        ("random", "lapsing"): "942831fa597db3ad",
        ("greedy", "classic"): "c6211421bce28d4b",
        ("greedy", "pub"): "0a12898cb00672e2",
        ("greedy", "lapsing"): "0a12898cb00672e2",
        ("counter", "classic"): "7a942ed285013f44",
        ("counter", "pub"): "3108d4d5f0af2070",
        ("counter", "lapsing"): "6cc59eaa38a2ac6e",
        ("expert", "classic"): "914bfa379d7ceb34",
        ("expert", "pub"): "51db1b900b3130b3",
        ("expert", "lapsing"): "10a5e7f810302fd5",
    }
    assert digest(choices(me.events(match))) == expected[bot, game]


def test_a_duels_seeds_and_moves(tmp_path):
    file = tmp_path / "duel.ndjson"
    flags = ("--matches=4", "--seed=spring", "--jobs=1", "--in-process", f"--out={file}")
    done = cardhockey("bot", "duel", "greedy", "random", *flags)
    assert done.returncode == 0, done.stderr
    matches = [json.loads(line)["events"] for line in file.read_bytes().splitlines()]
    seeds = [events[0]["seed"] for events in matches]
    assert seeds == ["spring:0", "spring:0", "spring:1", "spring:1"]
    assert digest([choices(events) for events in matches]) == "fdc8850cc8b0b771"


@pytest.mark.parametrize("game", GAMES)
def test_the_training_observations_masks_and_rewards(game):
    episode, seen = env(*GAMES[game], reward="goals"), []
    episode.reset(seed=1)
    for agent in episode.agent_iter():
        arrays, reward, over, _, _ = episode.last()
        observation, mask = arrays["observation"], arrays["action_mask"]
        ones, legal = observation.nonzero()[0].tolist(), mask.nonzero()[0].tolist()
        seen.append((agent, ones, legal, float(reward)))
        episode.step(None if over else legal[len(seen) % len(legal)])
    shape = (len(observation), observation.dtype.name, len(mask))
    expected = {
        "classic": (1006, "int8", 55, "a2223bfa1b8677df"),
        "pub": (1020, "int8", 55, "678c32d9b54ce8e5"),
        "lapsing": (1020, "int8", 55, "86f3fe2d9508b77b"),
    }
    assert (*shape, digest(seen)) == expected[game]

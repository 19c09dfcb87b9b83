"""The Redis memory that a finished tournament match takes, with all that is kept about it.

python -m benchmarks.storage [--matches N] [--ruleset NAME] [--kind KIND ...]

Each kind of key is deleted in turn, and the figure is the memory that Redis gets back. Remote
players play one match at a time, which gives the tournament's stream the most entries. Their lists
and statistics take less while each has at most 128 items, so the default is well above that.
"""

import argparse
import tempfile
from functools import partial
from random import Random

from cardhockey.accounts.rules.players import Caller
from cardhockey.engine import legal_moves
from cardhockey.engine.decisions import next_to_act
from cardhockey.matches.rules.moves import Intent
from cardhockey.matches.rules.summaries import list_name
from cardhockey.matches.use_cases.moves import make_move
from cardhockey.paging import id_at
from cardhockey.store.connection import connect
from tests.processes import RedisServer
from tests.rig import Rig

PARTS = {
    "match": "match:*",
    "lists": "index:list:*",
    "statistics": "index:stats:*",
    "other indexes": "index:*",
    "tournament": "tournament*",
}


def among_house_bots(rig: Rig, terms: dict) -> None:
    terms = {**terms, "entrants": ["bot:counter", "bot:greedy"]}
    rig.register().post("/v1/tournaments", terms, expect=201)
    rig.work()


def between_players(longest_ms: int, rig: Rig, terms: dict) -> None:
    host, guest, rng = rig.register(), rig.register(), Random(0)
    terms = {**terms, "entrants": ["me", f"player:{guest.id}"], "partner": "self"}
    terms["matches_at_once"] = 1
    cup = f"/v1/tournaments/{host.post('/v1/tournaments', terms, expect=201)['id']}"
    guest.post(f"{cup}/join")
    if host.get(cup)["status"] != "running":
        host.post(f"{cup}/start")
    rig.work()
    matches = rig.service.matches
    while places := matches.lists.positions(list_name("open", host.id)):
        history = matches.get(id_at(places[0]))
        while (seat := next_to_act(history.match)) is not None:
            rig.time += rng.randrange(longest_ms)
            move = rng.choice(legal_moves(history.match, seat))
            caller = Caller(history.match.places[seat].player)
            intent = Intent(lambda _, move=move: move, seat, history.version)
            history = make_move(rig.service, caller, history.id, intent).state
        rig.work()


KINDS = {
    "house": among_house_bots,
    "remote": partial(between_players, 50),
    "slow-remote": partial(between_players, 5_000),
}


def used(rig: Rig) -> int:
    memory = rig.redis.info("memory")
    return memory["used_memory"] - memory["mem_clients_normal"]


def measure(kind: str, matches: int, ruleset: str) -> list[float]:
    flags = ("--appendonly", "no", "--latency-tracking", "no")
    with tempfile.TemporaryDirectory() as folder, RedisServer(folder, *flags) as store:
        rig = Rig(connect(store.url), key_prefix="cardhockey", rate_limits=False)
        KINDS[kind](rig, {"ruleset": ruleset, "matches_per_pairing": matches})
        rig.close()
        played, freed = len(rig.keys("match")), []
        if played != matches:
            raise SystemExit(f"{played} matches were played, not {matches}.")
        for pattern in PARTS.values():
            keys = rig.redis.keys(f"cardhockey:{pattern}")
            before = used(rig)
            for key in keys:
                rig.redis.delete(key)
            freed.append((before - used(rig)) / played)
        return freed


if __name__ == "__main__":
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--matches", type=int, default=600, help="an even number")
    parser.add_argument("--ruleset", default="classic")
    parser.add_argument("--kind", nargs="+", choices=KINDS, default=KINDS)
    arguments = parser.parse_args()
    print(f"{'bytes a match':14}", *(f"{part:>13}" for part in [*PARTS, "all"]))
    for kind in arguments.kind:
        parts = measure(kind, arguments.matches, arguments.ruleset)
        print(f"{kind:14}", *(f"{part:13,.0f}" for part in [*parts, sum(parts)]), flush=True)

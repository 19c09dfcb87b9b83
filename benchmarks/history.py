"""What keeping a ladder's matches costs, and how fast a filter finds one.

python -m benchmarks.history play [--seconds 15]
python -m benchmarks.history memory [--matches 2000]
python -m benchmarks.history find ladder|player [--matches 10000 100000]

`play` times one worker on a ladder of starter bots, in the sandbox. It uses only the API, so it
runs on an earlier release too. `memory` stores house bots' matches as a ladder's worker does.

`find` copies a few hundred real matches under new ids and times, rebuilds the indexes, and asks a
real API process for pages of 50. The 60 oldest matches are the only ones with the rare values.
"""

import argparse
import tempfile
import time
from contextlib import ExitStack, closing, contextmanager
from functools import partial
from itertools import count, cycle, islice
from random import Random
from statistics import median

from benchmarks.ladder import add_member
from cardhockey.accounts.use_cases import players
from cardhockey.bots.house import HOUSE_BOTS
from cardhockey.bots.turns import play_out
from cardhockey.engine import Create
from cardhockey.ids import bot_of, new_id
from cardhockey.ladders.jobs import playing
from cardhockey.ladders.rules import events as e
from cardhockey.matches.jobs.bot_turns import Seating
from cardhockey.matches.rules.history import History
from cardhockey.matches.store import packing
from cardhockey.matches.use_cases.creation import draw_seed
from cardhockey.operations.rebuilding import rebuild
from cardhockey.paging import batches
from cardhockey.store.database import wall_clock
from cardhockey.store.repository import Request
from tests import processes
from tests.rig import Rig
from tests.runners.uploads import STARTER

RARE = 60
PAIRS_A_COMMIT = 4  # about what a worker's slice holds
READS = 41
SHARED = ["highlight=comeback", "highlight=shutout", "min_margin=18", "sort=comeback"]


class RealTime(Rig):
    time = property(lambda self: wall_clock(), lambda self, _: None)


def new_ladder(rig, members=0, **terms):
    """Its id and its versions, which are not yet due to play."""
    made = rig.register().post("/v1/ladders", {"registration": "open", **terms}, expect=201)
    entries = [add_member(rig.service, number) for number in range(members)]
    if entries:
        append(rig, made["id"], e.MembersJoined(tuple(it.member for it in entries)), *entries)
    return made["id"], [f"bot:{bot_of(each.bot.submission)}" for each in entries]


def append(rig, ladder, *events):
    rig.service.ladders.change(ladder, lambda _: Request(events), dispatch=False)


def played(seats, strengths=("greedy", "greedy"), **terms):
    bots = [HOUSE_BOTS[name].make() for name in strengths * 2]
    return list(play_out(Create(**{"seed": draw_seed(), "seats": seats * 2} | terms), bots))


def time_play(rig, flags):
    ladder, _ = new_ladder(rig, house_bots=[])
    for number in range(6):
        user = rig.register()
        made = user.post(
            "/v1/me/submissions?ruleset=classic", STARTER + b"#%d" % number, expect=201
        )
        user.post(f"/v1/ladders/{ladder}/entries", {"submission": made["id"]})
    while task := rig.take_job("background"):
        if task.kind != "ladder-play":
            rig.worker.perform(task)
    playing.play(rig.worker.service, ladder)  # so that every bot is loaded
    before, began = rig.service.ladders.get(ladder).played, time.monotonic()
    while time.monotonic() < began + flags.seconds:
        playing.play(rig.worker.service, ladder)
    pairs = rig.service.ladders.get(ladder).played - before
    print(f"{pairs / (time.monotonic() - began):.2f} pairs a second, of {pairs}")


def measure_memory(rig, flags):
    service, rng = rig.service, Random(0)
    for ruleset in "classic", "pub":
        ladder, bots = new_ladder(rig, 30, ruleset=ruleset)
        terms, before = {"ruleset": ruleset, "ladder": ladder, "fault_limit": 3}, used(rig)
        for _ in range(flags.matches[0] // 2 // PAIRS_A_COMMIT):
            pairs = []
            for two in (tuple(rng.sample(bots, 2)) for _ in range(PAIRS_A_COMMIT)):
                both = (played(sides, **terms) for sides in (two, two[::-1]))
                pairs.append(playing.Played([(it, Seating(service, "", list)) for it in both], {}))
            playing._record(service, service.ladders.get(ladder), pairs)
        each = (used(rig) - before) / service.ladders.get(ladder).numbered
        print(f"{ruleset:8}{each:,.0f} bytes a match (target: at most 1,200)")


def used(rig):
    memory = rig.redis.info("memory")
    return (
        memory["used_memory"] - memory["mem_not_counted_for_evict"] - memory["mem_clients_normal"]
    )


def pool(size, draw, *, rare):
    """Matches that are all wide shutouts, or of which none is."""
    strengths = ("counter", "random") if rare else ("greedy", "greedy")
    for number in range(size):
        seats, terms = draw(number)
        tries = (played(seats, strengths, **terms) for _ in count())
        steps = next(it for it in tries if (0 in it[-1].match.score) == rare)
        history = History.played("", steps, wall_clock)
        yield history.match, packing.pack(history)


def store(rig, ids, matches):
    """Each ends a second after the one before."""
    start = wall_clock() - 1000 * len(ids)
    for some in batches(enumerate(zip(ids, matches, strict=False)), 2_000):
        values = {}
        for place, (id_, (match, packed)) in some:
            head = b"%d-%d 1\n" % (match.version, start + 1000 * place)
            values[rig.service.matches.streams.key(id_)] = head + packed.partition(b"\n")[2]
        rig.redis.mset(values)


def fill_ladder(rig, size):
    ladder, (leader, newcomer, *others) = new_ladder(rig, 30, visibility="public")
    terms = {"ladder": ladder}
    rare = list(pool(2, lambda n: ((leader, newcomer)[:: -1 if n else 1], terms), rare=True))
    usual = list(
        pool(280, lambda n: ((leader, others[n // 10])[:: 1 - n % 2 * 2], terms), rare=False)
    )
    matches = [*islice(cycle(rare), RARE), *islice(cycle(usual), size - RARE)]
    pairs = (playing._pair_of(one[0], two[0]) for one, two in batches(matches, 2))
    commits = enumerate(batches(pairs, PAIRS_A_COMMIT))
    events = (e.PairsPlayed(tuple(some), number=2 * PAIRS_A_COMMIT * n + 1) for n, some in commits)
    for some in batches(events, 100):
        append(rig, ladder, *some)
    store(rig, list(map(rig.service.ladders.get(ladder).match_id, range(1, size + 1))), matches)
    filters = [f"entrant={leader}&result=win", f"opponent={newcomer}"]
    bot = f"/v1/submissions/{leader.rpartition('.')[2]}/matches"
    return {f"/v1/ladders/{ladder}/matches": filters, bot: filters}


def fill_player(rig, size):
    me, rival = (f"player:{players.open_account(rig.service, it)[0]['id']}" for it in "AB")

    def draw(opponent, room):
        return lambda _: (
            (me, opponent),
            {"visibility": "public", "metadata": f'{{"room":{room}}}'},
        )

    rare = list(pool(2, draw(rival, 7), rare=True))
    usual = list(pool(280, draw("bot:greedy", 1), rare=False))
    matches = [*islice(cycle(rare), RARE), *islice(cycle(usual), size - RARE)]
    store(rig, [new_id() for _ in matches], matches)
    filters = [f"entrant={me}&result=win", f"opponent={rival}", "metadata=room:7"]
    return {f"/v1/players/{me[7:]}/matches": filters, "/v1/matches": filters}


@contextmanager
def new_store():
    with tempfile.TemporaryDirectory() as folder, processes.RedisServer(folder) as server:
        settings = {"rate_limits": False, "ladder_pairs_to_settle": 10_000}
        with closing(RealTime(server.client(), key_prefix="cardhockey", **settings)) as rig:
            yield rig, folder, server.url


@contextmanager
def served(fill, size):
    """For each list and filter, a function that gives the milliseconds of a page."""
    with new_store() as (rig, folder, url):
        lists = fill(rig, size)
        rebuild(rig.service)
        with processes.api(folder, url, env={"CARDHOCKEY_RATE_LIMITS": "off"}) as api:

            def read(address):
                began = time.perf_counter()
                items = api.http.get(address, timeout=60).raise_for_status().json()["items"]
                assert len(items) == 50, address
                return 1000 * (time.perf_counter() - began)

            pages = {}
            for path, own in lists.items():
                api.http.get(path.removesuffix("/matches"), timeout=60)  # caches a contest's fold
                for query in [*own, *SHARED]:
                    shown = query.partition(":")[0] + query[-11:] * ("&" in query)
                    pages[f"{path.split('/')[2]:12}{shown:28}"] = partial(read, f"{path}?{query}")
            yield pages


def time_finding(flags):
    """The stores are asked in turn, so that a drift in the machine's speed meets them alike."""
    fill = {"ladder": fill_ladder, "player": fill_player}[flags.list]
    with ExitStack() as stack:
        stores = [stack.enter_context(served(fill, size)) for size in flags.matches]
        print(" " * 40, *(f"{size:9,}" for size in flags.matches))
        first = next(iter(stores[0]))
        print(f"{'The first, in a new process':40}", *(f"{it[first]():6.1f} ms" for it in stores))
        for name in stores[0]:
            rounds = [[each[name]() for each in stores] for _ in range(READS)]
            print(name, *(f"{median(times):6.1f} ms" for times in zip(*rounds, strict=True)))


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("part", choices=["play", "memory", "find"])
    parser.add_argument("list", nargs="?", choices=["ladder", "player"], default="ladder")
    parser.add_argument("--matches", type=int, nargs="+")
    parser.add_argument("--seconds", type=float, default=15)
    flags = parser.parse_args()
    flags.matches = flags.matches or ([10_000, 100_000] if flags.part == "find" else [2_000])
    if flags.part == "find":
        time_finding(flags)
    else:
        with new_store() as (rig, *_):
            {"play": time_play, "memory": measure_memory}[flags.part](rig, flags)


if __name__ == "__main__":
    main()

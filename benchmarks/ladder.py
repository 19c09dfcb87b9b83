"""How soon a new version settles on a ladder, and how fast a large ladder's standings are read.

python -m benchmarks.ladder [--members 30] [--class-size 500] [--seconds 30]

Each part gets a new Redis and a new `cardhockey serve`. The members who are there already have real
starter bots, but their past results are made up and written straight to the store. The newcomer
uploads over HTTP, is checked, and plays them in the sandbox.
"""

import argparse
import time
from collections.abc import Iterator
from contextlib import contextmanager
from hashlib import sha256
from random import Random

import httpx

from benchmarks.bystander import Bystander
from benchmarks.speed.live import percentiles
from benchmarks.tournament import new_bench
from cardhockey.accounts.use_cases import players
from cardhockey.client import Client
from cardhockey.config import Config
from cardhockey.contests.rules.hand_ins import HandIn
from cardhockey.ids import bot_of
from cardhockey.ladders.rules import events as e
from cardhockey.ladders.rules.terms import Terms
from cardhockey.service import Service
from cardhockey.store.repository import Request
from cardhockey.submissions.rules.events import Checked, CheckRequested, Uploaded
from cardhockey.submissions.rules.state import id_for
from cardhockey.submissions.use_cases.uploading import budget
from tests.runners.uploads import STARTER

PAIRS_A_COMMIT = 4  # about what a worker's slice holds
MEETINGS = 13  # that each member begins, of four pairs each. It is the opponent in as many
READS_A_SECOND = 20


@contextmanager
def settled_ladder(members: int) -> Iterator[tuple[Client, str]]:
    """A newcomer's client, and the id of a ladder on which nothing is left to play."""
    with new_bench({"CARDHOCKEY_UPLOADS": "on"}) as bench:
        client = bench.client
        client.submissions.verdict(client.submissions.upload(STARTER, ruleset="classic").id)
        ladder = client.ladders.create().id
        fill(Service(Config(), bench.db), ladder, members)
        while any(row.rating is None for row in client.ladders.get(ladder).standings):
            time.sleep(0.5)
        yield client, ladder


def fill(service: Service, ladder: str, members: int) -> None:
    def append(*events: e.Event) -> None:
        service.ladders.change(ladder, lambda _: Request(events))

    entries = [add_member(service, number) for number in range(members)]
    bots, rng = [f"bot:{bot_of(each.bot.submission)}" for each in entries], Random(0)
    house = Terms().house_bots
    meetings = [(one, other) for one in (*bots, *house) for other in house if one != other]
    meetings += [
        (bot, bots[(at + 1 + step % (members - 1)) % members])
        for at, bot in enumerate(bots)
        for step in range(MEETINGS)
    ]
    for two in meetings:
        scores = rng.choices(range(5), (1, 2, 6, 2, 1), k=PAIRS_A_COMMIT)
        append(e.PairsPlayed(tuple(e.Pair(*two, score) for score in scores)))
    append(e.MembersJoined(tuple(each.member for each in entries)), *entries)


def add_member(service: Service, number: int) -> e.VersionEntered:
    owner = players.open_account(service, f"Member {number}")[0]["id"]
    file, usual = STARTER + b"# %d\n" % number, budget(service)
    digest = sha256(file).hexdigest()
    id_, games = id_for(owner, digest), ("classic",)
    uploaded = Uploaded(
        owner=owner,
        name=f"Bot {number}",
        sha256=digest,
        size=len(file),
        move_fuel=usual.move_fuel,
        memory_mb=usual.memory_mb,
    )
    events = [uploaded, CheckRequested(games, usual.move_fuel, usual.memory_mb), Checked(games)]
    kept = service.submissions.stage_file(id_, file)
    service.submissions.commit(id_, None, Request(events, writes=[kept]))
    return e.VersionEntered(f"player:{owner}", HandIn(id_, digest, service.now()), "accepted")


def enter(client: Client, ladder: str) -> None:
    file = STARTER + b"# %d\n" % time.time_ns()
    client.ladders.enter(ladder, client.submissions.upload(file, ruleset="classic").id)


def is_settled(client: Client, ladder: str) -> bool:
    [latest, *_] = client.ladders.versions(ladder)
    return not latest.provisional


def time_settling(members: int) -> None:
    with settled_ladder(members) as (client, ladder):
        began = time.perf_counter()
        enter(client, ladder)
        while not is_settled(client, ladder):
            time.sleep(0.25)
        seconds = time.perf_counter() - began
    print(f"A new version among {members}, from its upload")
    print(f"  stops being provisional after {seconds:.1f} s (target: 60 s)")


def time_reading(members: int, seconds: float) -> None:
    """The newcomer plays all the while, so the standings keep changing."""
    with settled_ladder(members) as (client, ladder), httpx.Client(trust_env=False) as http:
        enter(client, ladder)
        played, times = client.ladders.get(ladder).json["played"], []
        with Bystander(client.url) as bystander:
            ends = time.monotonic() + seconds
            while time.monotonic() < ends:
                began = time.perf_counter()
                http.get(f"{client.url}/v1/ladders/{ladder}").raise_for_status()
                times.append(time.perf_counter() - began)
                time.sleep(1 / READS_A_SECOND)
                if len(times) % READS_A_SECOND == 0 and is_settled(client, ladder):
                    enter(client, ladder)
        played = client.ladders.get(ladder).json["played"] - played
    middle, slow = percentiles(times).values()
    print(f"Standings of {members} members, while {played} pairs are played")
    print(f"  a read               p50 {middle:.0f} ms, p99 {slow:.0f} ms,", end="")
    print(f" of {len(times)} (target: under 50 ms)\n{bystander.report()}")


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--members", type=int, default=30, help="0 skips the first part")
    parser.add_argument("--class-size", type=int, default=500, help="0 skips the second")
    parser.add_argument("--seconds", type=float, default=30)
    flags = parser.parse_args()
    if flags.members:
        time_settling(flags.members)
    if flags.class_size:
        time_reading(flags.class_size, flags.seconds)


if __name__ == "__main__":
    main()

"""How far a ladder's ratings can be trusted, and what they cost to work out.

python -m benchmarks.ladder_statistics [--effort X] [--seed N]

Results are drawn from known ratings, and the real scheduler chooses the pairs. Needs the
`benchmark` extra.

It takes about a minute and a half of CPU. The seed is fixed, and the scheduler was tuned on others.

Members arrive in ten waves, and each hands in twice. The spread is the standard deviation of their
first versions, and a second version is 50 ± 50 Elo stronger. There are four house bots, at -500,
-150, 0 and 350. In half of the ladders, the two matches of a pair share their luck 60% of the time.

All the intervals of one ladder share the anchor's error, so they tend to miss together.
`--effort 5` runs five times as many ladders.

In the comparison of ranks, every system gets the same matches, which the ladder's scheduler chose.
TrueSkill is the `trueskill` library with no drift in skill, ranked by its mean.

For the CPU times, the histories are made directly and not by the scheduler, to save time. Each
version has 100 pairs.
"""

import argparse
from collections import defaultdict
from itertools import pairwise
from random import Random
from statistics import mean, stdev
from time import process_time

import trueskill

from cardhockey.ladders.rules.ratings import rate, told_apart
from cardhockey.ladders.rules.scheduling import Planner
from cardhockey.tournaments.rules.sprt import expected_score
from cardhockey.tournaments.rules.standings import standings
from tests.ladders.simulation import ANCHOR, HOUSE, Sim, long_history
from tests.tournaments import simulation as tournaments

LADDERS = {10: 150, 30: 50, 100: 10}  # how many are simulated, by their number of members
SPREADS = (50, 250)  # the standard deviation of the members' first versions
TRIES = 20


def course(rng: Random, members: int, spread: int) -> Sim:
    """Members arrive in ten waves. Each hands in twice, the second time 50 ± 50 Elo stronger."""
    sim = Sim(rng, mirroring=rng.choice((0, 0.6)), batch=max(50, 4 * members))
    arrivals = rng.sample(2 * list(range(members)), 2 * members)
    for at, member in enumerate(arrivals, 1):
        before = sim.truth.get(sim.current.get(member))
        sim.enter(member, rng.gauss(0, spread) if before is None else before + rng.gauss(50, 50))
        if at % (members // 5) == 0:
            sim.settle()
    return sim


def matches(sim: Sim) -> list[tuple[str, str, int]]:
    return [(first, second, half) for first, second, halves in sim.history for half in halves]


def online_elo(sim: Sim, k: int) -> dict[str, float]:
    elo: dict[str, float] = defaultdict(float)
    for first, second, half_points in matches(sim):
        change = k * (half_points / 2 - expected_score(elo[first] - elo[second]))
        elo[first] += change
        elo[second] -= change
    return elo


def true_skill(sim: Sim) -> dict[str, float]:
    """With no drift in skill, which suits bots, and ranked by the mean."""
    system = trueskill.TrueSkill(tau=0, draw_probability=0.08)
    skills = defaultdict(system.create_rating)
    for first, second, half_points in matches(sim):
        winner, loser = (first, second) if half_points else (second, first)
        skills[winner], skills[loser] = trueskill.rate_1vs1(
            skills[winner], skills[loser], drawn=half_points == 1, env=system
        )
    return {version: skill.mu for version, skill in skills.items()}


def fitted(sim: Sim) -> dict[str, float]:
    return {version: rating.rating for version, rating in sim.ratings.items()}


def rank_error(sim: Sim, estimates: dict[str, float]) -> float:
    """How many places a current version is from its true place, on average."""
    true, shown = (sorted(sim.playing, key=by.__getitem__) for by in (sim.truth, estimates))
    return mean(abs(place - true.index(version)) for place, version in enumerate(shown))


def coverage(sim: Sim) -> float:
    return mean(sim.ratings[v].low <= sim.truth[v] <= sim.ratings[v].high for v in sim.playing)


def gaps_held(sim: Sim) -> float:
    """How often `told_apart` finds no gap between true neighbours, once the true gap is removed."""
    errors = [
        sim.ratings[v]._replace(
            **{at: getattr(sim.ratings[v], at) - sim.truth[v] for at in ("rating", "low", "high")}
        )
        for v in sorted(sim.playing, key=sim.truth.__getitem__)
    ]
    return mean(not told_apart(max(two), min(two)) for two in pairwise(errors))


def with_error(values: list[float], scale: float = 1) -> str:
    """A mean and its standard error."""
    return f"{scale * mean(values):.1f} ± {scale * stdev(values) / len(values) ** 0.5:.1f}"


def intervals(seed: int, effort: float) -> None:
    print("Coverage in %, with its standard error between ladders. The target is 93 to 97")
    print(f"{'members':>7}{'spread':>8}{'ladders':>9}{'ratings':>13}{'gaps':>13}{'margin':>8}")
    for members, ladders in LADDERS.items():
        for spread in SPREADS:
            rng, rows = Random(f"{seed} {members} {spread}"), []
            for _ in range(max(2, round(ladders * effort))):
                sim = course(rng, members, spread)
                margin = mean(sim.ratings[v].high - sim.ratings[v].rating for v in sim.playing)
                rows.append((coverage(sim), gaps_held(sim), margin))
            covered, held, margins = map(list, zip(*rows, strict=True))
            shares = f"{with_error(covered, 100):>13}{with_error(held, 100):>13}"
            print(f"{members:7}{spread:8}{len(rows):9}{shares}{mean(margins):8.0f}", flush=True)


def ranks(seed: int, effort: float) -> None:
    systems = {
        "ladder": fitted,
        "TrueSkill": true_skill,
        **{f"Elo K={k}": lambda sim, k=k: online_elo(sim, k) for k in (4, 8, 16, 32)},
    }
    ladders = max(2, round(4 * effort))
    print(f"\nMean rank error in places, on the same matches of {ladders} ladders of 30")
    print(f"{'spread':>7}" + "".join(f"{name:>12}" for name in systems))
    for spread in SPREADS:
        rng = Random(f"{seed} ranks {spread}")
        sims = [course(rng, 30, spread) for _ in range(ladders)]
        errors = ([rank_error(sim, system(sim)) for sim in sims] for system in systems.values())
        print(f"{spread:7}" + "".join(f"{with_error(each):>12}" for each in errors), flush=True)


def final(sim: Sim) -> dict[str, float]:
    """The ratings of a round robin on fresh deals, seeded in the ladder's order."""
    order = sorted(sim.playing, key=fitted(sim).__getitem__, reverse=True)
    versions = dict(zip(tournaments.bots(len(order)), order, strict=True))
    truth = {entrant: sim.truth[version] for entrant, version in versions.items()}
    cup = tournaments.Sim(list(truth), format="round_robin", matches_per_pairing=10)
    played = cup.play_out(tournaments.by_strength(sim.rng, truth, sim.mirroring))
    return {versions[row.entrant]: row.rating.rating for row in standings(played)}


def lottery(seed: int, effort: float) -> None:
    rng, leads = Random(f"{seed} lottery"), defaultdict(list)
    for _ in range(max(2, round(80 * effort))):
        sim = Sim(rng)
        for member in range(8):
            sim.enter(member, rng.gauss(0, 100))
        twin, tries = sim.enter("twin", 0), []
        for _ in range(TRIES):
            tries.append(sim.enter("gambler", 0))
            sim.settle()
        luckiest = sim.current["gambler"] = max(tries, key=fitted(sim).__getitem__)
        sim.settle()
        for stage, ratings in (("on the ladder", fitted(sim)), ("in the final", final(sim))):
            leads[stage].append(ratings[luckiest] - ratings[twin])
    print(f"\nLead in Elo of the luckiest of {TRIES} equal entries over a twin that entered once")
    for stage, each in leads.items():
        print(f"{stage:>14}{with_error(each):>14} in {len(each)} ladders", flush=True)


def cost(seed: int, effort: float) -> None:
    print("\nCPU seconds with 500 members")
    print(f"{'versions':>9}{'pairings':>10}{'rate':>7}{'next 100 pairs':>16}{'coverage':>10}")
    for versions in (500, 2000, 5000) if effort >= 1 else (500,):
        sim = long_history(Random(f"{seed} cost"), 500, versions)
        start = process_time()
        sim.ratings = rate(sim.pairs, ANCHOR)
        rating, covered = process_time() - start, coverage(sim)
        for member in range(5):
            sim.enter(member, 0)
        start = process_time()
        Planner(sim.playing, list(HOUSE), sim.pairs, sim.ratings).next_pairs(100)
        seconds = f"{rating:7.2f}{process_time() - start:16.2f}"
        print(f"{versions:9}{len(sim.pairs):10}{seconds}{100 * covered:10.1f}", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--effort", type=float, default=1, help="scales the number of ladders")
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    for part in (intervals, ranks, lottery, cost):
        part(arguments.seed, arguments.effort)

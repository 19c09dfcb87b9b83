"""Ladders with no cards: the real scheduler and ratings, and results drawn from known strengths."""

from collections import Counter

from cardhockey.ladders.rules.ratings import rate
from cardhockey.ladders.rules.scheduling import Planner
from tests.tournaments.simulation import draw_pair

ANCHOR = "counter"
HOUSE = {"random": -500, "greedy": -150, ANCHOR: 0, "expert": 350}


class Sim:
    def __init__(self, rng, mirroring=0.6, batch=50):
        self.rng, self.mirroring, self.batch = rng, mirroring, batch
        self.truth, self.current = dict(HOUSE), {}
        self.pairs, self.ratings, self.history = {}, {}, []
        self.played = Counter()

    @property
    def playing(self):
        return list(self.current.values())

    def enter(self, member, elo):
        version = self.current[member] = f"v{len(self.truth)}"
        self.truth[version] = elo
        return version

    def play(self, first, second):
        halves = draw_pair(self.rng, self.truth[first] - self.truth[second], self.mirroring, 0.08)
        self.history.append((first, second, halves))
        self.played.update((first, second))
        first, second, score = (
            (first, second, sum(halves)) if first < second else (second, first, 4 - sum(halves))
        )
        self.pairs.setdefault((first, second), [0] * 5)[score] += 1

    def due(self):
        return Planner(self.playing, list(HOUSE), self.pairs, self.ratings).next_pairs(self.batch)

    def settle(self):
        """Play until the scheduler asks for nothing. Returns the pairs that it asked for."""
        asked = []
        while due := self.due():
            for pairing in due:
                self.play(*pairing)
            self.ratings = rate(self.pairs, ANCHOR)
            asked += due
        return asked


def long_history(rng, members, versions):
    """A big ladder, made quickly: each version meets the house and 21 of those nearest to it."""
    sim = Sim(rng)
    for number in range(versions):
        version = sim.enter(number % members, rng.gauss(100, 200))
        guess = sim.truth[version] + rng.gauss(0, 50)
        nearest = sorted(sim.playing, key=lambda other: abs(sim.truth[other] - guess))[:60]
        nearest = [other for other in nearest if other != version]
        for opponent in 4 * [*HOUSE, *rng.sample(nearest, min(21, len(nearest)))]:
            sim.play(version, opponent)
    return sim

"""Tournaments with no cards: results are drawn at random, or chosen by the test."""

import json
from random import Random

from cardhockey.engine import Score, plain
from cardhockey.tournaments.rules import decisions
from cardhockey.tournaments.rules.events import EVENT_TYPES, Result
from cardhockey.tournaments.rules.progress import advance
from cardhockey.tournaments.rules.sprt import expected_score, log_likelihood_ratio, verdict_at
from cardhockey.tournaments.rules.standings import standings
from cardhockey.tournaments.rules.terms import Terms

LIMITS = decisions.Limits(entrants=256, matches=100_000)
_SCORES = {"home": Score(1, 0), "away": Score(0, 1), "draw": Score(0, 0), None: Score()}


def bots(count):
    return [f"bot:{seed}" for seed in range(1, count + 1)]


class Sim:
    """A tournament and its events so far."""

    def __init__(self, entrants, **terms):
        terms = Terms(**{"matches_per_pairing": 2, **terms})
        created = decisions.create(terms, entrants, "org", "secret", LIMITS)
        events, self.t = advance(None, created)
        self.events = list(events)

    @classmethod
    def started(cls, entrants, **terms):
        sim = cls(entrants, **terms)
        for entrant in entrants:
            sim.do(decisions.join, entrant)
        sim.do(decisions.start)
        return sim

    def do(self, decide, *arguments):
        events, self.t = advance(self.t, decide(self.t, *arguments))
        self.events += events
        return events

    def result(self, number, winner, reason="full_time", score=None, **more):
        """`winner` is a side, a draw, an entrant, or None if both forfeit."""
        side = {entrant: team for team, entrant in self.t.sides_of(number).items()}
        winner = side.get(winner, winner)
        attempt = self.t.attempts.get(number, 0)
        return Result(number, attempt, winner, reason, score or _SCORES[winner], **more)

    def end(self, number, *how, **more):
        return self.do(decisions.record, [self.result(number, *how, **more)])

    def play_round(self, choose):
        """`choose` is given the home and away entrants of each match, in order."""
        numbers = self.t.waiting
        winners = ((number, choose(*self.t.sides_of(number).values())) for number in numbers)
        self.do(decisions.record, [self.result(*each) for each in winners])

    def play_out(self, choose):
        while not self.t.over:
            self.play_round(choose)
        return self.t

    @property
    def order(self):
        return [standing.entrant for standing in standings(self.t)]


def better_seed(home, away):
    return min(home, away, key=lambda entrant: int(entrant.partition(":")[2]))


def draw_pair(rng: Random, elo: float, mirroring: float, draws: float) -> tuple[int, int]:
    """The half points of a pair for an entrant that is `elo` stronger.

    With the chance `mirroring` the deal's luck is shared: what helps it on one side helps its
    opponent on the other.
    """
    mean = expected_score(elo)
    drawn = draws * 4 * mean * (1 - mean)
    luck = rng.random()
    lucks = (luck, 1 - luck if rng.random() < mirroring else rng.random())
    return tuple((each < mean - drawn / 2) + (each < mean + drawn / 2) for each in lucks)


def by_strength(rng, truth, mirroring, draws=0.08):
    """A `choose` that draws each pair's results from the entrants' true ratings."""
    second_legs = []

    def choose(home, away):
        if second_legs:
            return ("home", "draw", "away")[second_legs.pop()]
        first, second = draw_pair(rng, truth[home] - truth[away], mirroring, draws)
        second_legs.append(second)
        return ("away", "draw", "home")[first]

    return choose


def coverage(rng, runs, entrants, gap, mirroring, draws=0.08, **terms):
    """How often a 95% interval holds the true rating. Best and worst are up to `gap` apart."""
    covered = 0
    for _ in range(runs):
        spread = gap * rng.uniform(0.5, 1)
        ladder = [spread * (place / (entrants - 1) - 0.5) for place in range(entrants)]
        truth = dict(zip(bots(entrants), rng.sample(ladder, entrants), strict=True))
        sim, choose = Sim(list(truth), **terms), by_strength(rng, truth, mirroring, draws)
        for _, entrant, _, rating in standings(sim.play_out(choose)):
            covered += rating.low <= truth[entrant] <= rating.high
    return covered / (runs * entrants)


def sequential_test(rng, test, elo, mirroring, draws=0.08):
    """The verdict of one test, and how many pairs it took."""
    counts = [0] * 5
    while True:
        counts[sum(draw_pair(rng, elo, mirroring, draws))] += 1
        if verdict := verdict_at(test, log_likelihood_ratio(test, counts)):
            return verdict, sum(counts)


def read_event(text):
    return plain.read_tagged(EVENT_TYPES, json.loads(text), "event")


def as_stored(events):
    return [read_event(json.dumps(plain.write_tagged(event))) for event in events]

from dataclasses import replace
from itertools import groupby
from random import Random

import pytest

from cardhockey.matches.rules.summaries import Outcome, Summary
from tests.rig import id_of


@pytest.mark.parametrize("seed", range(4))
def test_streaks_do_not_depend_on_the_order_of_counting(either_rig, seed):
    rng, service, player = Random(seed), either_rig.service, either_rig.register()
    summary = Summary.of(service.matches.get(id_of(player.create())))
    winners = rng.choices(["home", "away", "draw"], [6, 1, 1], k=30)
    outcomes = [
        Outcome(replace(summary, id=f"m{n}", winner=winner, ended_at=n), {player.id: {winner: 1}})
        for n, winner in enumerate(winners)
    ]
    for outcome in rng.sample(outcomes * 2, 60):
        service.results.count(outcome)

    streaks = [len(list(run)) * (winner == "home") for winner, run in groupby(winners)]
    totals = service.results.totals(player.id, "classic")
    assert (totals["win_streak"], totals["best_win_streak"]) == (streaks[-1], max(streaks))
    assert totals["home"] == winners.count("home")

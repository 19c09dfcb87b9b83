from dataclasses import replace
from itertools import groupby
from random import Random

import pytest

from cardhockey.matches.rules.summaries import Outcome, Summary
from cardhockey.matches.store.results import Counted
from tests.rig import id_of


@pytest.mark.parametrize("seed", range(4))
def test_streaks_do_not_depend_on_the_order_of_counting(either_rig, seed):
    rng, service, player = Random(seed), either_rig.service, either_rig.register()
    summary = Summary.of(service.matches.get(id_of(player.create())))
    results = rng.choices(["win", "loss", "draw"], [6, 1, 1], k=30)
    outcomes = [
        Outcome(replace(summary, id=f"m{n}", ended_at=n), {player.id: {result: 1}})
        for n, result in enumerate(results)
    ]
    shuffled = rng.sample(outcomes * 2, 60)
    at_once = {each.summary.id: Counted.of(each, player.id) for each in shuffled[: 7 * seed]}
    service.results.replace({player.id: at_once})
    for outcome in shuffled:
        service.results.count(outcome)

    streaks = [len(list(run)) * (result == "win") for result, run in groupby(results)]
    totals = service.results.totals(player.id, "classic")
    assert (totals["win_streak"], totals["best_win_streak"]) == (streaks[-1], max(streaks))
    assert totals["win"] == results.count("win")

"""How much a ladder has left to play, and how much its close would add."""

from collections.abc import Sequence
from math import sqrt

from cardhockey.contests.rules.costs import Costs, Work
from cardhockey.ladders.rules.events import Bot
from cardhockey.ladders.rules.state import Ladder
from cardhockey.tournaments.rules.terms import Terms

# A pair serves one version that needs it or two, so this is never out by more than a half.
_PAIRS_A_NEED = 0.7


def until_settled(ladder: Ladder, costs: Costs) -> Work:
    bots, terms = [each.bot for each in ladder.current.values()], ladder.terms
    needs = {bot: max(terms.pairs_to_settle - ladder.record_of(bot).pairs, 0) for bot in bots}
    needed = sum(needs.values())
    pairs = max([_PAIRS_A_NEED * needed, *needs.values()])
    sides = [costs.of_side(bot, 2 * need) for bot, need in needs.items()]
    sides.append(costs.of_side(None, 2 * (2 * pairs - needed)))  # the settled, as opponents
    for baseline in () if ladder.drawn else ladder.baselines:
        for bot in bots:
            short = max(terms.practice_pairs - sum(ladder.pairs_between(bot, baseline)), 0)
            sides += (costs.of_side(each, 2 * short) for each in (bot, baseline))
    return Work.of(sides)


def at_the_close(terms: Terms | None, versions: Sequence[Bot], costs: Costs) -> Work:
    """One of the last two tournaments."""
    if terms is None:
        return Work()
    each, against_all = (
        matches_each(terms, len(versions)),
        terms.matches_per_pairing * len(versions),
    )
    return Work.of(
        [costs.of_side(bot, each) for bot in versions]
        + [costs.of_side(bot, against_all) for bot in terms.panel or ()]
    )


def matches_each(terms: Terms, versions: int) -> int:
    return terms.matches_per_pairing * (len(terms.panel or ()) or versions - 1)


def margin(matches: int) -> float:
    """Of a share of the points, at 95%. It is widest for one that wins half of them."""
    return round(min(1.96 * 0.5 / sqrt(matches), 0.5), 3)

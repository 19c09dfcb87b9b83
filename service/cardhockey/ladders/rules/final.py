"""What is played at the close: the final, and every version against the baselines.

Both are ordinary tournaments on common deals, and a bot's randomness follows from the deal and its
seat. So versions that play alike meet the same opponents with the same cards, and score the same.
"""

from collections.abc import Collection, Sequence
from dataclasses import replace
from math import ceil

from cardhockey.config import Config
from cardhockey.ids import Entrant
from cardhockey.ladders.rules.events import Bot
from cardhockey.ladders.rules.state import Ladder
from cardhockey.tournaments.rules import decisions
from cardhockey.tournaments.rules.decisions import Limits, Lineup
from cardhockey.tournaments.rules.events import BotsHandedIn, EntrantsEntered, Events
from cardhockey.tournaments.rules.evolution import fold
from cardhockey.tournaments.rules.formats import FORMATS
from cardhockey.tournaments.rules.terms import Terms

# A larger round robin would have time for so few deals that their luck would decide it.
LARGEST_ROUND_ROBIN = 32
PANEL = 10
_NAME_LENGTH = 100


def last_tournaments(
    ladder: Ladder, ranked: Sequence[Bot], config: Config
) -> tuple[Terms | None, Terms | None]:
    """The final and the baselines' tournament, if there are enough versions, best first."""

    def within_limit(terms: Terms) -> Terms:
        most = config.max_tournament_matches // pairings_in(terms, len(ranked))
        each = 2 * max(min(terms.matches_per_pairing, most) // 2, 1)
        return replace(terms, matches_per_pairing=each)

    matches_each = ladder.terms.final_matches or config.ladder_final_matches
    baselines = _against(ladder.baselines, "baselines", ladder.terms.baseline_pairs)
    return (
        within_limit(_final(ranked, matches_each)) if ranked[1:] else None,
        within_limit(baselines) if ranked else None,
    )


def pairings_in(terms: Terms, versions: int) -> int:
    return FORMATS[terms.format].pairings(terms, versions + len(terms.panel or ()))


def _final(ranked: Sequence[Bot], matches_each: int) -> Terms:
    """A panel is spread evenly over the versions."""
    last = len(ranked) - 1
    if len(ranked) <= LARGEST_ROUND_ROBIN:
        return Terms(name="final", matches_per_pairing=2 * ceil(matches_each / last / 2))
    panel = tuple(ranked[seat * last // PANEL] for seat in range(PANEL))
    return _against(panel, "final", ceil(matches_each / PANEL / 2))


def opening(ladder: Ladder, terms: Terms, students: Collection[Entrant], secret: str) -> Events:
    """The events that create and start either. `students` are the rosters' accounts."""
    versions = dict(sorted(ladder.current.items()))  # the roster's order would tell who is who
    panel, suffix = terms.panel or (), f": {terms.name}"
    field = len(versions) + len(panel)
    terms = replace(
        terms,
        name=ladder.terms.name[: _NAME_LENGTH - len(suffix)] + suffix,
        ruleset=ladder.terms.ruleset,
        options=ladder.terms.options,
        visibility=ladder.terms.visibility,
        move_fuel=ladder.terms.move_fuel,
        memory_mb=ladder.terms.memory_mb,
        max_entrants=field,
        uploads_only=True,
        common_deals=True,
    )
    limits = Limits(field, pairings_in(terms, len(versions)) * terms.matches_per_pairing)
    events = decisions.create(terms, panel, ladder.organiser, secret, limits)
    carried = tuple(who for who in ladder.enrolled.spread(versions) if who in students)
    teams = {who: team for who, team in ladder.enrolled.teams.items() if team in versions}
    entered = EntrantsEntered(
        tuple(versions), enrolled=carried, accounts_from=ladder.id, teams=teams
    )
    events += (entered,)
    events += (BotsHandedIn({who: (each.entry,) for who, each in versions.items()}),)
    lineup = Lineup({who: each.submission for who, each in versions.items()})
    return events + decisions.start(fold(events), lineup)


def _against(panel: tuple[Bot, ...], name: str, pairs: int) -> Terms:
    return Terms(name=name, format="panel", panel=panel, matches_per_pairing=2 * max(pairs, 1))

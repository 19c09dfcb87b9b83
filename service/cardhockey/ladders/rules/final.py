"""The final: an ordinary tournament in which everyone plays the same number of matches."""

from collections.abc import Collection
from dataclasses import replace
from math import ceil

from cardhockey.ids import Entrant
from cardhockey.ladders.rules.state import Ladder
from cardhockey.tournaments.rules import decisions
from cardhockey.tournaments.rules.decisions import Limits, Lineup
from cardhockey.tournaments.rules.events import BotsHandedIn, EntrantsEntered, Events
from cardhockey.tournaments.rules.evolution import fold
from cardhockey.tournaments.rules.formats import FORMATS
from cardhockey.tournaments.rules.terms import Terms

_SWISS_ROUNDS = 20
_NAME_LENGTH = 100


def opening(
    ladder: Ladder, students: Collection[Entrant], secret: str, matches_each: int, limits: Limits
) -> Events:
    """The events that create and start it. `students` are the members from rosters."""
    versions = dict(sorted(ladder.current.items()))  # the roster's order would tell who is who
    terms = format_for(len(versions), matches_each, limits)
    # In a Swiss of an odd number, some would get a bye in place of their matches.
    filler = [ladder.terms.anchor] if terms.format == "swiss" and len(versions) % 2 else []
    terms = replace(
        terms,
        name=f"{ladder.terms.name[: _NAME_LENGTH - 7]}: final",
        ruleset=ladder.terms.ruleset,
        options=ladder.terms.options,
        visibility=ladder.terms.visibility,
        move_fuel=ladder.terms.move_fuel,
        memory_mb=ladder.terms.memory_mb,
        max_entrants=len(versions) + len(filler),
        uploads_only=True,
    )
    events = decisions.create(terms, filler, ladder.organiser, secret, limits)
    carried = tuple(who for who in versions if who in students)
    events += (EntrantsEntered(tuple(versions), enrolled=carried, accounts_from=ladder.id),)
    events += (BotsHandedIn({who: (each.entry,) for who, each in versions.items()}),)
    lineup = Lineup({who: each.submission for who, each in versions.items()})
    return events + decisions.start(fold(events), lineup)


def format_for(field: int, matches_each: int, limits: Limits) -> Terms:
    """A round robin if one fits, and otherwise a Swiss."""
    terms, opponents = Terms(format="round_robin"), field - 1
    if field * opponents > limits.matches:
        field += field % 2
        opponents = max(min(_SWISS_ROUNDS, opponents, limits.matches // field), 1)
        terms = Terms(format="swiss", rounds=opponents)
    fitting = limits.matches // FORMATS[terms.format].pairings(terms, field) // 2
    pairs = max(min(ceil(matches_each / opponents / 2), fitting), 1)
    return replace(terms, matches_per_pairing=2 * pairs)

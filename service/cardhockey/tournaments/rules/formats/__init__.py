"""The ways to decide who meets whom. A new one is a module here and an entry below."""

from collections.abc import Mapping

from cardhockey.tournaments.rules.formats.base import Format
from cardhockey.tournaments.rules.formats.knockout import Knockout
from cardhockey.tournaments.rules.formats.round_robin import HeadToHead, Panel, RoundRobin
from cardhockey.tournaments.rules.formats.swiss import Swiss
from cardhockey.tournaments.rules.state import Tournament

FORMATS: Mapping[str, Format] = {
    each.id: each for each in (RoundRobin(), Swiss(), Knockout(), HeadToHead(), Panel())
}


def format_of(t: Tournament) -> Format:
    return FORMATS[t.terms.format]


def total_of(t: Tournament) -> int:
    """How many matches the tournament has, as far as can be told now."""
    if t.status == "finished":
        return t.played
    to_come = format_of(t).pairings_to_come(t) * t.terms.matches_per_pairing
    return t.scheduled - len(t.annulled) + to_come

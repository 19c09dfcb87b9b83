"""A mirrored match stays closed for as long as its deal is still to be played in its twin.

The whole match is closed, because its cards give the deal away as surely as its seed.
"""

from collections.abc import Iterator
from itertools import takewhile

from cardhockey.app.service import Service
from cardhockey.app.tournaments.reading import settled
from cardhockey.matches.history import History
from cardhockey.refusals import MatchNotOver
from cardhockey.tournaments.fixtures import deal_of, deals_to_come
from cardhockey.tournaments.state import Tournament


def opened(service: Service, match_id: str, note: str = "") -> History:
    """A match that is to be shown to someone, in whatever form."""
    history = service.matches.get(match_id, note)
    match, tournament = history.match, history.match.setup.tournament
    if tournament and not any(place.player for place in match.places):  # or it is not mirrored
        stored = service.tournaments.load(tournament)
        if stored and match.setup.seed in deals_to_come(stored.tournament):
            raise MatchNotOver("This match shows its deal, so it waits for the mirrored match too.")
    return history


def open_in_order(t: Tournament, after: int) -> Iterator[int]:
    """The matches of a tournament's download. They stop short, so that a later one skips none."""
    to_come = deals_to_come(t)
    return takewhile(
        lambda number: not to_come or deal_of(t, number) not in to_come, settled(t, after)
    )

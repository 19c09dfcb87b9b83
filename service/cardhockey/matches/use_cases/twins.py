"""A mirrored match stays closed for as long as its deal is still to be played in its twin.

The whole match is closed, because its cards give the deal away as surely as its seed.
"""

from cardhockey.matches.rules.history import History
from cardhockey.refusals import MatchNotOver
from cardhockey.service import Service


def opened(service: Service, match_id: str, note: str = "") -> History:
    """A match that is to be shown to someone, in whatever form."""
    history = service.matches.get(match_id, note)
    if service.reactions.awaits_twin(service, history):
        raise MatchNotOver("This match shows its deal, so it waits for the mirrored match too.")
    return history

"""What a change to a tournament will make the service store, so that a quota can pay for it."""

from cardhockey.tournaments import events as e
from cardhockey.tournaments.formats import total_of
from cardhockey.tournaments.state import Tournament

MATCH_BYTES = 3_000  # with its indexes and its result, in either game
_IN_BATCHES = 200  # matches that workers may have stored, and not yet counted
_TOURNAMENT_BYTES = 8_000
_ENTRANT_BYTES = 2_000  # a roster's account, its token, and a row of the standings
_MEMBER_CHANGES, _ORGANISER_CHANGES = 100, 5_000


def matches_added(before: Tournament | None, after: Tournament, events: e.Events) -> int:
    """All of its matches at the start, and later those of late entrants and replayed forfeits.

    One that ends early, by a verdict or by being cancelled, gives back what it did not need.
    """
    if before is None or not before.started:
        return total_of(after) if after.started else 0
    if after.over and not before.over:
        return -max(total_of(before) - after.played - len(before.live) - _IN_BATCHES, 0)
    if isinstance(events[0], e.MatchesReopened):
        return sum(number in before.finished for number in events[0].numbers)
    late = any(isinstance(event, e.EntrantsEntered) for event in events)
    return max(total_of(after) - total_of(before), 0) if late else 0


def bytes_beside(events: e.Events) -> int:
    """What these events store outside the tournament's stream, apart from matches."""
    created = _TOURNAMENT_BYTES * isinstance(events[0], e.TournamentCreated)
    named = (event for event in events if isinstance(event, e.EntrantsEntered | e.EntrantsInvited))
    return created + _ENTRANT_BYTES * sum(len(event.entrants) for event in named)


def only_shrinks(events: e.Events) -> bool:
    """Whether this can be done only once for each thing that was paid for."""
    return isinstance(events[0], e.EntrantWithdrawn | e.TournamentCancelled | e.TournamentDeleted)


def most_changes(t: Tournament, player: str) -> int:
    """Otherwise joining and withdrawing, or pausing and resuming, would make an endless stream."""
    return _ORGANISER_CHANGES if player == t.organiser else _MEMBER_CHANGES

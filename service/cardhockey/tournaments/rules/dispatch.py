"""Which matches to play next.

A match with a remote entrant is played live. The rest, walkovers too, are played whole in workers.
"""

from collections.abc import Iterable

from cardhockey.ids import Entrant
from cardhockey.tournaments.rules import events as e
from cardhockey.tournaments.rules.attendance import held_back, is_untried
from cardhockey.tournaments.rules.collections import NONE, Numbers, pairs_among, union
from cardhockey.tournaments.rules.state import Tournament


def absent(t: Tournament) -> list[Entrant]:
    return [entrant for entrant, absence in t.absences.items() if absence == "absent"]


def unseen(t: Tournament) -> list[Entrant]:
    """The remote entrants that are neither known to be there nor known to be absent."""
    return [who for who in t.active if is_untried(t, who) and who not in t.absences]


def playable_live(t: Tournament) -> Numbers:
    """The waiting matches that need a remote entrant, less those that are put last."""
    return (t.waiting & _remote(t)) - t.matches_of(absent(t))


def launch(t: Tournament) -> e.Events:
    """Begin live matches, earliest first, as far as each remote entrant's cap allows."""
    playable = playable_live(t) if t.under_way else NONE
    if not playable:
        return ()
    room = {
        entrant: t.terms.matches_at_once - len(t.live & matches)
        for entrant, matches in t.matches.items()
        if t.is_remote(entrant)
    }
    playable -= t.matches_of(entrant for entrant, places in room.items() if places <= 0)
    # Whoever has not had a turn yet goes first, or it could win on others' walkovers alone.
    numbers, first = [], t.matches_of(unseen(t)) if t.absences else NONE
    while playable:
        numbers.append((playable & first or playable).min())
        playable -= Numbers(numbers[-1:])
        for entrant in filter(t.is_remote, t.sides_of(numbers[-1]).values()):
            room[entrant] -= 1
            if not room[entrant]:
                playable -= t.matches[entrant]
    return (e.MatchesStarted(tuple(numbers)),) if numbers else ()


def adds_work(t: Tournament, events: Iterable[e.Event]) -> bool:
    """Whether these events can give the workers matches to play whole."""
    kinds = (e.RoundPaired, e.WalkoversAwarded, e.MatchesReopened, e.TournamentResumed)
    # Any result may release a walkover that was held back.
    return any(isinstance(event, kinds) for event in events) or bool(t.waiting & t.walked_over)


def count_shares(t: Tournament, workers: int) -> int:
    """A sequential test has one share, so that no match is played beyond its verdict."""
    return 1 if t.terms.sprt else max(workers, 1)


def share_of(t: Tournament, share: int, shares: int) -> Numbers:
    """The waiting matches that one of several workers plays whole. Shares take pairs in turn."""
    if not t.under_way:
        return NONE
    turns = union(map(Numbers, pairs_among(range(1, t.scheduled + 1), share, shares)))
    return (t.waiting - _remote(t) - held_back(t)) & turns


def _remote(t: Tournament) -> Numbers:
    return t.matches_of(filter(t.is_remote, t.matches)) - t.walked_over

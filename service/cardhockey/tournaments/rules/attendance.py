"""What becomes of entrants who are absent or have withdrawn: they earn nothing."""

from cardhockey.ids import Entrant
from cardhockey.tournaments.rules import events as e
from cardhockey.tournaments.rules.collections import NONE, Numbers
from cardhockey.tournaments.rules.state import Tournament


def walkovers(t: Tournament) -> e.Event | None:
    """Those who have left forfeit unasked, as do the absent with nobody else to play."""

    def forfeiting(entrants: list[Entrant]) -> tuple[Entrant, ...]:
        return tuple(
            who
            for who in entrants
            if (t.waiting & t.matches_of([who])) - t.walkovers.get(who, NONE)
        )

    out = forfeiting([*t.withdrawn, *(who for who, how in t.absences.items() if how == "gone")])
    if not out and t.absences:
        contested = _contested(t)
        out = forfeiting([who for who in t.absences if not t.matches[who] & contested])
    return e.WalkoversAwarded(tuple(who for who in t.entries if who in out)) if out else None


def held_back(t: Tournament) -> Numbers:
    """The walkovers that wait until another match has shown whether their winner is there."""
    due = t.waiting & t.walked_over if t.walkovers else NONE
    if not due:
        return NONE
    contested = _contested(t)
    return due & t.matches_of(
        who
        for who, matches in t.matches.items()
        if (is_untried(t, who) or who in t.absences) and matches & contested
    )


def default(t: Tournament, *, last: bool = False) -> e.Event | None:
    """After a round, take back what an entrant was given for being there, if it was not.

    At the `last`, that includes a player who was never asked for a move. Only if an opponent
    resigned to them does all stand, or resigning at once would be a way to rob them.
    """
    byes: dict[Entrant, list[int]] = {}
    for round_, who in t.byes:
        byes.setdefault(who, []).append(round_)
    for who in t.field:
        missing = t.entries[who] == "withdrawn" or who in t.absences
        if who in t.attended:
            if missing and t.round in byes.get(who, ()):
                return e.EntrantDefaulted(who, byes=(t.round,))
            continue
        wins = _wins_of(t, who)
        unproven = last and t.is_remote(who) and not wins - t.forfeited
        if not (missing or unproven or (t.matches_of([who]) & t.forfeited) - wins):
            continue
        wins -= t.walkovers.get(who, NONE)
        if wins or who in byes or who not in t.defaulted:
            return e.EntrantDefaulted(who, tuple(wins), tuple(byes.get(who, ())))
    return None


def is_untried(t: Tournament, entrant: Entrant) -> bool:
    """Whether nothing has shown yet that this remote entrant is there."""
    return t.is_remote(entrant) and entrant not in t.attended


def _wins_of(t: Tournament, entrant: Entrant) -> Numbers:
    played = (t.matches_of([entrant]) & t.finished) - t.annulled - t.void
    return Numbers(number for number in played if entrant == t.winner_of(number))


def _contested(t: Tournament) -> Numbers:
    return ((t.waiting - t.walked_over) | t.live) - t.matches_of(t.withdrawn)

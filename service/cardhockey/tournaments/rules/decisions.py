"""Decisions about a tournament that has started. Nothing here reads a clock or a random source."""

from collections.abc import Collection, Iterable

from cardhockey.ids import Entrant
from cardhockey.tournaments.rules import events as e
from cardhockey.tournaments.rules import refusals
from cardhockey.tournaments.rules.collections import NONE
from cardhockey.tournaments.rules.formats import format_of, total_of
from cardhockey.tournaments.rules.registration import require_entrant, require_not_over, withdraw
from cardhockey.tournaments.rules.state import Tournament


def pause(t: Tournament) -> e.Events:
    _require_running(t)
    return () if t.paused else (e.TournamentPaused(),)


def resume(t: Tournament) -> e.Events:
    _require_running(t)
    return (e.TournamentResumed(),) if t.paused else ()


def cancel(t: Tournament) -> e.Events:
    if t.status == "cancelled":
        return ()
    require_not_over(t)
    return (e.TournamentCancelled("organiser"),)


def delete(t: Tournament) -> e.Events:
    return *(() if t.over else cancel(t)), e.TournamentDeleted()


def depart(t: Tournament, player: str) -> e.Events:
    """A player's account is deleted. What only they could start or resume is cancelled."""
    if t.over:
        return ()
    unattended = t.under_way if t.started else t.terms.starts_at is not None
    if player == t.organiser and not unattended:
        return cancel(t)
    return withdraw(t, f"player:{player}") if f"player:{player}" in t.entries else ()


def record(t: Tournament, results: Iterable[e.Result]) -> e.Events:
    """Count the results that the tournament is waiting for, so that none ever counts twice."""
    wanted = t.live | (t.waiting if t.under_way else NONE)
    new = {
        result.number: result
        for result in results
        if result.number in wanted and result.attempt == t.attempts.get(result.number, 0)
    }
    if not new:
        return ()
    played = t.played + sum(number not in t.annulled for number in new)
    return (e.MatchesFinished(tuple(new.values()), played, total_of(t)),)


def restart(t: Tournament, attempts: Iterable[tuple[int, int]]) -> e.Events:
    """Play again the live matches, by number and attempt, that ended without a result."""
    numbers = tuple(
        number
        for number, attempt in attempts
        if number in t.live and attempt == t.attempts.get(number, 0)
    )
    return (e.MatchesReopened(numbers),) if numbers else ()


def replay_forfeits(
    t: Tournament, entrant: Entrant | None = None, gone: Collection[Entrant] = ()
) -> e.Events:
    """Play again the matches that this entrant forfeited, or that anyone did.

    Those who are `gone` can no longer play, and must lose nothing that they have won.
    """
    if t.status != "finished":
        _require_running(t)
    if entrant is not None:
        require_entrant(t, entrant)
    numbers = tuple(
        number
        for number in t.forfeited - t.annulled - t.matches_of([*t.withdrawn, *gone])
        if entrant is None or entrant in t.forfeiters_of(number)
    )
    if not numbers:
        raise refusals.NoForfeits(
            "There is no forfeit to play again. A match is not played again if either side has"
            " withdrawn, or if its account or bot has been deleted."
        )
    if format_of(t).may_redraw(t, numbers, gone):
        raise refusals.NoForfeits(
            "These forfeits cannot be played again fairly. Later ties could be drawn anew, and an"
            " entrant in them could not play, because its account or bot has been deleted."
        )
    redealt = (e.MatchesRedealt(numbers, t.over),) if t.mirrored else ()
    return e.MatchesReopened(numbers), *redealt


def change_pace(t: Tournament, turn_seconds: float | None, matches_at_once: int | None) -> e.Events:
    """None leaves a term as it is."""
    old = t.terms.turn_seconds, t.terms.matches_at_once
    new = turn_seconds or old[0], matches_at_once or old[1]
    return () if new == old else (e.PaceChanged(*new),)


def _require_running(t: Tournament) -> None:
    require_not_over(t)
    if not t.started:
        raise refusals.TournamentNotStarted("The tournament has not started. Start it first.")

"""Decisions about a tournament: its terms, who is in it, and its course once it has started.

Each returns its events or raises a refusal, and one that finds its work already done returns no
events. Nothing here reads a clock or a random source.
"""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from cardhockey.contests.rules.members import Teams
from cardhockey.contests.rules.numbers import NONE
from cardhockey.contests.rules.refusals import NotAnEntrant, NotInvited
from cardhockey.engine import Create, decide
from cardhockey.engine.refusals import Invalid, Refusal
from cardhockey.ids import Entrant, is_player
from cardhockey.tournaments.rules import events as e
from cardhockey.tournaments.rules.evolution import fold
from cardhockey.tournaments.rules.formats import FORMATS, format_of, total_of
from cardhockey.tournaments.rules.state import Tournament, partner_for
from cardhockey.tournaments.rules.terms import Sprt, Terms

MAX_ELO = 1000
MAX_ROUNDS = 256


class TournamentStarted(Refusal):
    """This can be done only before the tournament starts."""


class TournamentNotStarted(Refusal):
    """The tournament is still registering."""


class TournamentOver(Refusal):
    """The tournament has finished or was cancelled."""


class TournamentFull(Refusal):
    """The tournament has no room for more entrants."""


class TooFewEntrants(Refusal):
    """A tournament starts with at least two entrants who have accepted."""


class NoForfeits(Refusal):
    """There is no forfeited match to play again."""


class FinalIsFixed(Refusal):
    """The tournament is a ladder's final, whose result stands for as long as the ladder does."""


class Limits(NamedTuple):
    entrants: int
    matches: int


class Lineup(NamedTuple):
    """The members that do not play remotely."""

    submissions: Mapping[Entrant, str] = {}
    left_out: tuple[Entrant, ...] = ()


_ALL_REMOTE = Lineup()


def create(
    terms: Terms,
    entrants: Sequence[Entrant],
    organiser: str,
    secret: str,
    limits: Limits,
    kept: int = 0,
) -> e.Events:
    """`kept` more places are for a roster, which is entered next."""
    _check(terms)
    terms = replace(terms, max_entrants=_capacity(terms, len(entrants) + kept, limits))
    created = (e.TournamentCreated(terms, organiser, secret),)
    events = created + add(fold(created), entrants)
    awaits_members = terms.registration == "open" or terms.uploads_only or kept
    if (
        not awaits_members
        and terms.starts_at is None
        and entrants
        and not any(map(is_player, entrants))
    ):
        if len(entrants) < 2:
            why = "a tournament of bots starts at once, so it needs two"
            raise Invalid("entrants", f"{why}. Or name none, and add them afterwards")
        return events + start(fold(events))
    return events


def add(t: Tournament, entrants: Sequence[Entrant]) -> e.Events:
    """Enter bots and invite players, in seeding order. The organiser and the class are just in."""
    for entrant, times in Counter(entrants).items():
        if times > 1:
            raise Invalid("entrants", f"{entrant} is named {times} times, but can enter only once")
    require_places(t, entrants)
    new = tuple(who for who in entrants if t.entries.get(who) in (None, "left_out"))
    known = {*t.enrolled.members, f"player:{t.organiser}"}
    sure = tuple(who for who in new if not is_player(who) or who in known)
    if len(sure) == len(new):
        return (e.EntrantsEntered(new),) if new else ()
    # Everyone is listed in the invitation, because the order of first mention is the seeding.
    return e.EntrantsInvited(new), *((e.EntrantsEntered(sure),) if sure else ())


def enrol(
    t: Tournament,
    accounts: tuple[Entrant, ...],
    accounts_from: str | None,
    teams: Teams,
) -> e.Events:
    """Enter a roster's accounts, which may have been carried over from an earlier contest."""
    # The seeding is public, and the roster's order would tell who is who.
    seeding = tuple(sorted(who for who in accounts if not teams.get(who)))
    require_places(t, seeding)
    return (
        e.EntrantsEntered(seeding, enrolled=accounts, accounts_from=accounts_from, teams=teams),
    )


def join(t: Tournament, entrant: Entrant) -> e.Events:
    if t.entries.get(entrant) == "entered":
        return ()
    _require_open(t)
    _require_admissible(t, [entrant])
    if t.entries.get(entrant) != "invited":
        if entrant != f"player:{t.organiser}":
            if t.started:
                raise TournamentStarted(
                    "The tournament has started. To enter late, ask its organiser to invite you."
                )
            if entrant in t.removed:
                raise NotInvited("The organiser has removed you. Ask them to invite you back.")
            if t.terms.registration != "open":
                raise NotInvited("This tournament is by invitation. Ask its organiser.")
        require_places(t, [entrant])
    return (e.EntrantsEntered((entrant,)),)


def withdraw(t: Tournament, entrant: Entrant) -> e.Events:
    if entrant in t.enrolled.teams:
        require_not_over(t)
        _, *team = t.enrolled.leaving(entrant)
        return tuple(map(e.EntrantWithdrawn, (entrant, *filter(t.active.__contains__, team))))
    require_entrant(t, entrant)
    if t.entries[entrant] == "withdrawn":
        return ()
    require_not_over(t)
    return (e.EntrantWithdrawn(entrant),)


def start(t: Tournament, lineup: Lineup = _ALL_REMOTE) -> e.Events:
    """Invitations that were not accepted lapse."""
    if t.status == "running":
        return ()
    require_not_over(t)
    playing = tuple(who for who in t.active if who not in lineup.left_out)
    if len(playing) < 2:
        advice = (
            f"Members with no accepted bot do not count, and there are {len(lineup.left_out)}."
            if lineup.left_out
            else "Add some, or wait for invited players to join."
        )
        raise TooFewEntrants(
            f"A tournament needs two entrants, and this one has {len(playing)}. {advice}"
        )
    mirrored = all(who in lineup.submissions for who in filter(is_player, playing))
    return (e.TournamentStarted(playing, partner_for(t.terms, mirrored), mirrored, *lineup),)


def move_start(t: Tournament, starts_at: int | None) -> e.Events:
    """With no time, it waits to be started by hand."""
    require_not_over(t)
    if t.started:
        raise TournamentStarted(
            "The tournament has started, so its start cannot be moved. You can pause it."
        )
    return () if starts_at == t.terms.starts_at else (e.StartMoved(starts_at),)


def is_due(t: Tournament, now: int) -> bool:
    return t.status == "registering" and t.terms.starts_at is not None and now >= t.terms.starts_at


def start_if_due(t: Tournament, now: int, lineup: Lineup = _ALL_REMOTE) -> e.Events:
    if not is_due(t, now):
        return ()
    enough = len(t.active) - len(lineup.left_out) >= 2
    return start(t, lineup) if enough else (e.TournamentCancelled("too_few_entrants"),)


def require_entrant(t: Tournament, entrant: Entrant) -> None:
    if entrant not in t.entries:
        raise NotAnEntrant(f"{entrant} is not in this tournament. See its entrants.")


def require_not_over(t: Tournament) -> None:
    if t.over:
        raise TournamentOver(f"The tournament is {t.status}. Create another one.")


def require_places(t: Tournament, entrants: Sequence[Entrant]) -> None:
    """Refuse unless all of these can be in the tournament."""
    _require_open(t)
    more = sum(entrant not in t.entries for entrant in entrants)
    room = (t.terms.max_entrants or 0) - len(t.entries)
    if more > room:
        advice = "" if t.started else " Someone must withdraw first."
        if t.terms.format == "round_robin":
            advice += " A Swiss, or a round robin with fewer matches a pairing, can take more."
        raise TournamentFull(
            f"The tournament takes {t.terms.max_entrants} entrants, so it has room for {room}"
            f" more, not {more}.{advice}"
        )
    _require_admissible(t, entrants)


def _require_open(t: Tournament) -> None:
    require_not_over(t)
    if t.started and t.terms.common_deals:
        raise TournamentStarted("Nobody more can enter this tournament: its deals are known.")
    if t.started and (why := format_of(t).closed_because(t)):
        raise TournamentStarted(f"Nobody more can enter this tournament: {why}.")


def _require_admissible(t: Tournament, entrants: Iterable[Entrant]) -> None:
    for entrant in entrants if t.started else ():
        if t.entries.get(entrant) == "withdrawn":
            raise TournamentStarted(
                f"{entrant} withdrew after the start, so it cannot enter again."
            )
        if t.mirrored and is_player(entrant):
            raise TournamentStarted(
                "This tournament began among the server's bots, so each deal is played twice."
                " A player could remember one, so only the server's bots can enter late."
            )


def _check(terms: Terms) -> None:
    decide(None, Create(ruleset=terms.ruleset, options=terms.options, seed=""))
    if terms.matches_per_pairing < 2 or terms.matches_per_pairing % 2:
        why = "so that each entrant plays both sides equally often"
        raise Invalid("matches_per_pairing", f"give an even number, 2 or more, {why}")
    for other in FORMATS.values():
        for term in other.own_terms:
            if other.id != terms.format and getattr(terms, term) is not None:
                raise Invalid(term, f"this is for the {other.id} format, not {terms.format}")
    if terms.rounds is not None and not 1 <= terms.rounds <= MAX_ROUNDS:
        raise Invalid("rounds", f"give a number from 1 to {MAX_ROUNDS}")
    if terms.sprt:
        _check_test(terms.sprt)


def _check_test(test: Sprt) -> None:
    for name, elo in (("elo0", test.elo0), ("elo1", test.elo1)):
        if not abs(elo) <= MAX_ELO:
            raise Invalid(f"sprt.{name}", f"give a number from -{MAX_ELO} to {MAX_ELO}")
    if test.elo1 <= test.elo0:
        raise Invalid("sprt.elo1", f"this must be greater than elo0, which is {test.elo0:g}")
    for name, rate in (("alpha", test.alpha), ("beta", test.beta)):
        if not 0 < rate < 0.5:
            raise Invalid(f"sprt.{name}", "give a chance between 0 and 0.5, such as 0.05")


def _what_fits(terms: Terms, field: int, limits: Limits) -> str:
    """Advice for a tournament that has too many matches."""

    def most_each(format_id: str) -> int:
        return limits.matches // FORMATS[format_id].pairings(terms, field) // 2 * 2

    ways = [f"at most {each:,} matches a pairing"] if (each := most_each(terms.format)) else []
    if terms.format == "round_robin" and (each := most_each("swiss")) > most_each(terms.format):
        fewer = f" with at most {each:,} a pairing" if each < terms.matches_per_pairing else ""
        ways.append(f"the swiss format{fewer}")
    return f". Choose {', or '.join(ways)}" if ways else ""


def _capacity(terms: Terms, entrants: int, limits: Limits) -> int:
    """The most entrants that the tournament takes. With that many it is within the limits."""
    format_ = FORMATS[terms.format]
    most = min(format_.most_entrants or limits.entrants, limits.entrants)
    wanted = max(entrants, 2) if terms.max_entrants is None else terms.max_entrants

    def size(field: int) -> int:
        return format_.pairings(terms, field) * terms.matches_per_pairing

    if not 2 <= wanted <= most:
        term = "entrants" if terms.max_entrants is None else "max_entrants"
        takes = "two" if most == 2 else f"2 to {most}"
        raise Invalid(term, f"a {format_.id} tournament takes {takes} entrants, not {wanted}")
    if entrants > wanted:
        raise Invalid("entrants", f"there are {entrants}, but max_entrants is {wanted}")
    if size(wanted) > limits.matches:
        raise Invalid(
            "matches_per_pairing",
            f"with {wanted} entrants the tournament would have {size(wanted):,} matches,"
            f" and the limit is {limits.matches:,}{_what_fits(terms, wanted, limits)}",
        )
    fitting = (field for field in range(most, 1, -1) if size(field) <= limits.matches)
    return terms.max_entrants or next(fitting)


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
    return withdraw(t, f"player:{player}") if t.includes(f"player:{player}") else ()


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
        raise NoForfeits(
            "There is no forfeit to play again. A match is not played again if either side has"
            " withdrawn, or if its account or bot has been deleted."
        )
    if format_of(t).may_redraw(t, numbers, gone):
        raise NoForfeits(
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
        raise TournamentNotStarted("The tournament has not started. Start it first.")

"""From a match's number to its id, seats and deal, and from its events back to a result."""

import hmac
from collections.abc import Sequence
from typing import NamedTuple

from cardhockey.contests.rules.numbers import NONE, Numbers, mate_of, secret_id
from cardhockey.engine import Create, Event, Score, Team, team_of
from cardhockey.engine.commands import Substitution
from cardhockey.engine.events import MatchAbandoned, MatchFinished, MoveMade, TeamResigned
from cardhockey.engine.seats import TEAMS
from cardhockey.ids import Entrant, is_player, pair_of
from cardhockey.tournaments.rules.events import Result
from cardhockey.tournaments.rules.state import Tournament
from cardhockey.tournaments.rules.styles import styles_in
from cardhockey.tournaments.rules.terms import FAULT_LIMIT, SELF


class Fixture(NamedTuple):
    number: int
    attempt: int
    id: str
    home: Entrant
    away: Entrant
    forfeiting: tuple[Team, ...]  # in a walkover, the sides that are not asked for their moves

    def entrant_on(self, team: Team) -> Entrant:
        return self.home if team == "home" else self.away


def fixture_of(t: Tournament, number: int) -> Fixture:
    sides, attempt = t.sides_of(number), t.attempts.get(number, 0)
    forfeiting = tuple(team for team in TEAMS if number in t.walkovers.get(sides[team], NONE))
    id_ = match_id(t, number, attempt)
    return Fixture(number, attempt, id_, sides["home"], sides["away"], forfeiting)


def match_id(t: Tournament, number: int, attempt: int) -> str:
    return secret_id(t.secret, f"match:{number}:{attempt}")


def deals_to_come(t: Tournament) -> set[str | None]:
    """The seeds of the deals that are still to be played, and may have been played once."""
    if t.over or not t.mirrored or t.terms.common_deals:  # whose bots are fixed beforehand
        return set()
    unfinished, played = t.waiting | t.live, t.finished | Numbers(t.attempts)
    edge = unfinished & (played.shift(1) | played.shift(-1))
    return {deal_of(t, number) for number in edge if mate_of(number) in played}


def seed_of(t: Tournament) -> str | None:
    """The seed from which all deals follow. With a remote entrant there is no such seed."""
    if not t.mirrored:
        return None
    if t.terms.seed is not None:
        return t.terms.seed
    return hmac.digest(t.secret.encode(), b"seed", "sha256").hex()


def match_for(t: Tournament, fixture: Fixture, fresh_seed: str) -> Create:
    """`fresh_seed` is newly drawn at random. It is the deal unless the tournament is mirrored."""
    sides = (fixture.home, fixture.away)
    live = any(map(t.is_remote, sides)) and not fixture.forfeiting
    held = (t.occupant_for(fixture.home), t.occupant_for(fixture.away))
    return Create(
        ruleset=t.terms.ruleset,
        options=t.terms.options,
        seed=deal_of(t, fixture.number) or fresh_seed,
        scripted=bool(fixture.forfeiting) or (t.mirrored and t.terms.seed is not None),
        seats=(*held, *held) if t.partner == SELF else (*held, t.partner, t.partner),
        turn_seconds=t.terms.turn_seconds if live else None,
        fault_limit=FAULT_LIMIT,
        visibility=t.terms.match_visibility,
        tournament=t.id,
    )


def deal_of(t: Tournament, number: int) -> str | None:
    """The seed that a match is played with from now on, if the tournament is mirrored."""
    if (seed := seed_of(t)) is None:
        return None
    if t.seed_shown or number in t.redeals:
        redeal = b"redeal:%d:%d" % (pair_of(number), t.redeals.get(number, 0))
        return hmac.digest(t.secret.encode(), redeal, "sha256").hex()
    return hmac.digest(seed.encode(), b"pair:%d" % t.deal_at(number), "sha256").hex()


def result_of(t: Tournament, fixture: Fixture, events: Sequence[Event]) -> Result | None:
    """The result in a match's events, if it has one."""
    last = events[-1]
    if not isinstance(last, MatchFinished | MatchAbandoned):
        return None
    turns = {team: _turns(t, team, events) for team in TEAMS}
    idle = tuple(team for team in TEAMS if None not in turns[team])
    silent = tuple(
        team
        for team in idle
        if turns[team] == {"timeout"} and t.is_remote(fixture.entrant_on(team))
    )
    members = [team for team in TEAMS if is_player(fixture.entrant_on(team))]
    styles = styles_in(events, members) if t.terms.common_deals else ()
    conduct = (silent, bool(fixture.forfeiting), idle)
    if isinstance(last, MatchFinished):
        ending = (last.winner, last.reason, last.score)
        return Result(fixture.number, fixture.attempt, *ending, *conduct, styles=styles)
    if last.reason == "idle" and all(turns.values()):  # see matches/jobs/duties.py
        return Result(
            fixture.number, fixture.attempt, None, "forfeit", Score(), *conduct, styles=styles
        )
    return None


def holds_seat(t: Tournament, team: Team, seat: int) -> bool:
    """Whether the entrant on this side plays the seat itself."""
    return team_of(seat) == team and (seat < 2 or t.partner == SELF)


def _turns(t: Tournament, team: Team, events: Sequence[Event]) -> set[Substitution | None]:
    """Why moves were made for an entrant. None stands for a move of its own, and ends the list."""
    found: set[Substitution | None] = set()
    for event in events:
        if isinstance(event, MoveMade | TeamResigned) and holds_seat(t, team, event.seat):
            found.add(getattr(event, "substitute", None))
            if None in found:
                break
    return found

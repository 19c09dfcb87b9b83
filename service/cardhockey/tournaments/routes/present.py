"""Tournaments as the API gives them, with names, and with labels for those who may see them."""

from collections.abc import Iterator, Mapping
from functools import cache
from typing import Literal

from cardhockey.accounts.use_cases.presence import Sighting
from cardhockey.contests.routes.names import name_each
from cardhockey.contests.rules.members import Entrant
from cardhockey.contests.rules.results import Tally
from cardhockey.engine import plain
from cardhockey.engine.forms import time_to_json
from cardhockey.engine.plain import Json
from cardhockey.engine.rulesets import RULESETS
from cardhockey.engine.seats import Place
from cardhockey.matches.routes.present import Profiles
from cardhockey.paging import Page
from cardhockey.service import Service
from cardhockey.tournaments.routes import views as shapes
from cardhockey.tournaments.rules import events, sprt
from cardhockey.tournaments.rules.fixtures import match_id, seed_of
from cardhockey.tournaments.rules.formats import format_of
from cardhockey.tournaments.rules.formats.base import Tie
from cardhockey.tournaments.rules.standings import Standings, crosstable, winner, winners
from cardhockey.tournaments.rules.state import EntryStatus, Tournament
from cardhockey.tournaments.rules.stored import Stored, Summary
from cardhockey.tournaments.use_cases import reading


def summary(each: Summary, cast: Profiles) -> Json:
    body: Json = plain.write(each)
    return body | {
        "organiser": cast.player(each.organiser),
        "created_at": time_to_json(each.created_at),
        "starts_at": _time(each.starts_at),
    }


def summaries(service: Service, page: Page[Summary]) -> Json:
    cast = Profiles.of(service, (Place(player=each.organiser) for each in page.items))
    return {"items": [summary(each, cast) for each in page.items], "next": page.next}


def view(
    stored: Stored,
    table: Standings,
    names: Names,
    viewer: str | None,
    ladder: str | None,
    held_up: str | None,
) -> Json:
    t, terms = stored.tournament, stored.tournament.terms
    format_ = format_of(t)
    own_seed = viewer == t.organiser and terms.seed is not None
    return summary(Summary.of(stored), names.cast) | {
        "version": t.version,
        "reason": t.reason,
        "winner": winner(t, table.rows),
        "winners": winners(t, table.rows),
        "options": {
            option: terms.options.get(option, off)
            for option, off in RULESETS[terms.ruleset].options.items()
        },
        "matches_per_pairing": terms.matches_per_pairing,
        "rounds": format_.rounds(terms, t.size),
        "round": t.round,
        "mirrored": t.mirrored,
        "seed": seed_of(t) if t.over or own_seed else None,
        "partner": t.partner,
        "turn_seconds": terms.turn_seconds,
        "matches_at_once": terms.matches_at_once,
        "max_entrants": terms.max_entrants,
        "uploads_only": terms.uploads_only,
        "move_fuel": terms.move_fuel,
        "memory_mb": terms.memory_mb,
        "ladder": ladder,
        "held_up": held_up,
        "tie_break": format_.tie_break,
        "sprt": _test(t),
        "entrants": [shapes.Entrant(*names.of[who], _status(t, who)) for who in t.entries],
        "standings": standings(table, names),
        "standings_played": table.played,
    }


def standings(table: Standings, names: Names) -> list[shapes.Standing]:
    return [
        shapes.Standing(
            *names.of[entrant],
            rank,
            points,
            tally.matches,
            tally.wins,
            tally.draws,
            tally.losses,
            tally.forfeits,
            tally.forfeit_wins,
            byes,
            tally.goals_for,
            tally.goals_against,
            *_elo(rating),
            *names.submission_of(entrant),
        )
        for rank, entrant, (tally, byes, points), rating in table.rows
    ]


def presence(t: Tournament, names: Names, sightings: Mapping[Entrant, Sighting]) -> Json:
    rows = [
        shapes.EntrantPresence(*names.of[who], _status(t, who), connected, _time(at))
        for who, (connected, at) in sightings.items()
    ]
    return {"entrants": rows}


def cross(t: Tournament, table: Standings) -> Json:
    @cache  # 256 entrants have 65,000 cells, but few that differ
    def cell(tally: Tally | None) -> Json | None:
        return tally and plain.write(shapes.Cell(tally.points, tally.matches, *tally[:5]))

    order, met = [row.entrant for row in table.rows], crosstable(t)
    cells = [[cell(met.get((row, column))) for column in order] for row in order]
    return {"entrants": order, "cells": cells}


def rounds(t: Tournament) -> Iterator[shapes.Round]:
    for number, ties in enumerate(format_of(t).ties(t), 1):
        pairings = [_pairing(t, tie) for tie in ties]
        yield shapes.Round(number, pairings, [tie.first for tie in ties if tie.second is None])


def match(t: Tournament, number: int, result: events.Result | None = None) -> Json:
    """A match as it stands, or as it stood when it had this result."""
    outcome = result or t.outcomes[number]
    pairing = t.pairings[t.position_of(number)]
    return {
        "id": match_id(t, number, result.attempt if result else t.attempts.get(number, 0)),
        "number": number,
        "round": pairing.round,
        **{str(team): entrant for team, entrant in t.sides_of(number).items()},
        "status": "finished" if outcome else "playing",
        "winner": outcome and outcome.winner,
        "reason": outcome and outcome.reason,
        "score": outcome and outcome.score._asdict(),
        "walkover": bool(outcome and outcome.walkover),
        "annulled": pairing.annulled and not result,
    }


def event(t: Tournament, version: int, at: int, happened: events.Event) -> Json:
    body: Json
    match happened:
        case events.TournamentCreated(organiser=organiser):
            body = {"organiser": organiser}
        case events.EntrantsEntered(entrants):
            body = {"entrants": entrants}
        case events.BotsHandedIn() | events.BotTakenBack():
            body = {}
        case events.StartMoved(starts_at):
            body = {"starts_at": _time(starts_at)}
        case events.MatchesFinished(results, played, total):
            listed = [match(t, result.number, result) for result in results]
            body = {"results": listed, "played": played, "total": total}
        case _:
            body = plain.write(happened)
    return {"version": version, "at": time_to_json(at), "type": happened.type, **body}


def _elo(
    rating: tuple[float, float, float] | None,
) -> tuple[float | None, float | None, float | None]:
    return rating or (None, None, None)


def _time(at: int | None) -> str | None:
    return None if at is None else time_to_json(at)


def _status(t: Tournament, entrant: Entrant) -> EntryStatus | Literal["absent"]:
    status = t.entries[entrant]
    return "absent" if status == "entered" and entrant in t.absences else status


def _test(t: Tournament) -> shapes.SequentialTest | None:
    test = t.terms.sprt
    if test is None:
        return None
    lower, upper = (round(bound, 4) for bound in sprt.bounds(test))
    return shapes.SequentialTest(
        **plain.write(test), lower=lower, upper=upper, **plain.write(t.test)
    )


def _pairing(t: Tournament, tie: Tie) -> shapes.Pairing:
    tally = Tally() if tie.position is None else t.pairings[tie.position].tally
    return shapes.Pairing(
        tie.slot,
        (tie.first, tie.second),
        (tally.points, tally.reversed().points),
        (tally.goals_for, tally.goals_against),
        tally.matches,
        t.terms.matches_per_pairing if tie.second else 0,
        tie.winner,
    )


class Names:
    """A tournament's entrants as one viewer sees them."""

    def __init__(self, service: Service, stored: Stored, viewer: str | None) -> None:
        self._t = t = stored.tournament
        self._viewer, records = viewer, reading.records(service, stored)
        self.cast = Profiles.of(service, [Place(player=t.organiser), *map(Place.of, t.entries)])
        self.of = name_each(self.cast, t.entries, records, viewer, [t.organiser])

    def submission_of(self, entrant: Entrant) -> tuple[str | None, str | None]:
        """The id of what the server plays for a member and, for the organiser, its hash."""
        if (bot := self._t.bot_played_for(entrant)) is None:
            return None, None
        return bot.submission, bot.sha256 if self._viewer == self._t.organiser else None

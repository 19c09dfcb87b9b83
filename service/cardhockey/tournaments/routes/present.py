"""Tournaments as the API gives them, with names, and with labels for those who may see them."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from typing import Literal

from cardhockey.accounts.use_cases.presence import Sighting
from cardhockey.contests.routes.names import Names
from cardhockey.contests.rules.results import Tally
from cardhockey.engine import plain
from cardhockey.engine.forms import time_to_json
from cardhockey.engine.plain import Json
from cardhockey.engine.rulesets import RULESETS
from cardhockey.engine.seats import Place
from cardhockey.ids import Entrant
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
from cardhockey.tournaments.use_cases.changes import TOURNAMENT
from cardhockey.tournaments.use_cases.entries import Judged, entries_of


def summary(each: Summary, profiles: Profiles) -> Json:
    body: Json = plain.write(each)
    return body | {
        "organiser": profiles.player(each.organiser),
        "created_at": time_to_json(each.created_at),
        "starts_at": _time(each.starts_at),
    }


def summaries(service: Service, page: Page[Summary]) -> Json:
    profiles = Profiles.of(service, (Place(player=each.organiser) for each in page.items))
    return {"items": [summary(each, profiles) for each in page.items], "next": page.next}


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
    return summary(Summary.of(stored), names.profiles) | {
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
        "assistants": [f"player:{player}" for player in names.staff.assistants],
        "ladder": ladder,
        "held_up": held_up,
        "tie_break": format_.tie_break,
        "sprt": _test(t),
        "entrants": [shapes.Entrant(*names.of[who], _status(t, who)) for who in t.entries],
        "standings": standings(t, table, names),
        "standings_played": table.played,
    }


def standings(t: Tournament, table: Standings, names: Names) -> list[shapes.Standing]:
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
            *_submission_of(t, entrant, names),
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


def names_in(service: Service, stored: Stored, viewer: str | None) -> Names:
    return Names(service, TOURNAMENT.membership(service, stored), viewer)


def entries(
    service: Service, stored: Stored, names: Names, members: Sequence[Entrant]
) -> list[shapes.TournamentEntry]:
    def shown(judged: Judged | None) -> shapes.HandedIn | None:
        if judged is None:
            return None
        bot, verdict, problem, by = judged
        return shapes.HandedIn(
            bot.submission, bot.sha256, verdict, problem, time_to_json(bot.at), by
        )

    return [
        shapes.TournamentEntry(*names.of[who], each.part, shown(each.playing), shown(each.latest))
        for who, each in entries_of(service, stored.tournament, members).items()
    ]


def _submission_of(t: Tournament, entrant: Entrant, names: Names) -> tuple[str | None, str | None]:
    """The id of what the server plays for a member and, for the staff, its hash."""
    bot = t.bot_played_for(entrant)
    return (bot.submission, bot.sha256 if names.for_staff else None) if bot else (None, None)

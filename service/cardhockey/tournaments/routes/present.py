"""Tournaments as the API gives them, with names, and with labels for those who may see them."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Literal

from cardhockey.accounts.use_cases.presence import Sighting
from cardhockey.contests.replies import Estimate
from cardhockey.contests.routes.names import Names
from cardhockey.contests.rules.hand_ins import HandIn
from cardhockey.contests.rules.results import Tally, interval
from cardhockey.contests.use_cases.hand_ins import problems_of
from cardhockey.engine import plain
from cardhockey.engine.plain import Json
from cardhockey.engine.rulesets import RULESETS
from cardhockey.engine.seats import Place
from cardhockey.ids import Entrant
from cardhockey.matches.routes.present import Profiles
from cardhockey.paging import Page
from cardhockey.replies import moment
from cardhockey.service import Service
from cardhockey.tournaments import replies
from cardhockey.tournaments.rules import events, progress, sprt
from cardhockey.tournaments.rules.entries import part_of
from cardhockey.tournaments.rules.fixtures import seed_of
from cardhockey.tournaments.rules.formats import format_of
from cardhockey.tournaments.rules.formats.base import Tie
from cardhockey.tournaments.rules.standings import Standings, winner, winners
from cardhockey.tournaments.rules.state import EntryStatus, Tournament
from cardhockey.tournaments.rules.summaries import Summary, summary_of
from cardhockey.tournaments.use_cases.changes import TOURNAMENT, result_of
from cardhockey.tournaments.use_cases.organising import evidence_on


def summary(each: Summary, profiles: Profiles) -> replies.TournamentSummary:
    shown: Json = {name: moment(getattr(each, name)) for name in ("created_at", "starts_at")}
    shown["organiser"] = profiles.player(each.organiser)
    return replies.TournamentSummary(**vars(each) | shown)


def summaries(service: Service, page: Page[Summary]) -> Page[replies.TournamentSummary]:
    profiles = Profiles.of(service, (Place(player=each.organiser) for each in page.items))
    return Page([summary(each, profiles) for each in page.items], page.next)


def view(
    t: Tournament,
    table: Standings,
    names: Names,
    viewer: str | None,
    ladder: str | None,
    held_up: str | None,
    estimate: Estimate,
) -> replies.Tournament:
    terms, format_ = t.terms, format_of(t)
    own_seed = viewer == t.organiser and terms.seed is not None
    return replies.Tournament(
        **vars(summary(summary_of(t), names.profiles)),
        version=t.version,
        reason=t.reason,
        winner=winner(t, table.rows),
        winners=tuple(winners(t, table.rows)),
        options={
            option: terms.options.get(option, off)
            for option, off in RULESETS[terms.ruleset].options.items()
        },
        matches_per_pairing=terms.matches_per_pairing,
        rounds=format_.rounds(terms, t.size),
        round=t.round,
        mirrored=t.mirrored,
        seed=seed_of(t) if t.over or own_seed else None,
        partner=t.partner,
        turn_seconds=terms.turn_seconds,
        matches_at_once=terms.matches_at_once,
        max_entrants=terms.max_entrants or 0,  # it is set at creation
        uploads_only=terms.uploads_only,
        move_fuel=terms.move_fuel,
        memory_mb=terms.memory_mb,
        assistants=tuple(f"player:{player}" for player in names.staff.assistants),
        ladder=ladder,
        common_deals=terms.common_deals,
        panel=t.panel,
        held_up=held_up,
        estimate=estimate,
        awaits_entrants=bool(progress.unexpected(t)) and not t.live,
        tie_break=format_.tie_break,
        sprt=_test(t),
        entrants=tuple(replies.Entrant(*names.of[who], _status(t, who)) for who in t.entries),
        standings=tuple(standings(t, table, names)),
        own_team=None,
        standings_played=table.played,
    )


def standings(t: Tournament, table: Standings, names: Names) -> list[replies.Standing]:
    return [
        replies.Standing(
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
            *interval(rating),
            *_submission_of(t, entrant, names),
        )
        for rank, entrant, (tally, byes, points), rating in table.rows
    ]


def presence(
    t: Tournament, names: Names, sightings: Mapping[Entrant, Sighting]
) -> replies.Presence:
    rows = [
        replies.EntrantPresence(*names.of[who], _status(t, who), connected, moment(at))
        for who, (connected, at) in sightings.items()
    ]
    return replies.Presence(rows)


def rounds(t: Tournament) -> Iterator[replies.Round]:
    for number, ties in enumerate(format_of(t).ties(t), 1):
        pairings = [_pairing(t, tie) for tie in ties]
        yield replies.Round(number, pairings, [tie.first for tie in ties if tie.second is None])


def event(t: Tournament, happened: events.Event) -> tuple[str, object]:
    return happened.type, _shown(t, happened)


def _shown(t: Tournament, happened: events.Event) -> object:
    match happened:
        case events.StartMoved(starts_at):
            return replies.StartMoved(moment(starts_at))
        case events.MatchesFinished(results, played, total):
            listed = [result_of(t, result.number, result) for result in results]
            return replies.MatchesFinished(listed, played, total)
    kind: type | None = replies.SHOWN_EVENTS.get(happened.type)
    return kind(*(getattr(happened, name) for name in plain.fields_of(kind))) if kind else happened


def _status(t: Tournament, entrant: Entrant) -> EntryStatus | Literal["absent"]:
    status = t.entries[entrant]
    return "absent" if status == "entered" and entrant in t.absences else status


def _test(t: Tournament) -> replies.SequentialTest | None:
    test = t.terms.sprt
    if test is None:
        return None
    lower, upper = (round(bound, 4) for bound in sprt.bounds(test))
    return replies.SequentialTest(
        **plain.write(test), lower=lower, upper=upper, **plain.write(t.test)
    )


def _pairing(t: Tournament, tie: Tie) -> replies.Pairing:
    tally = Tally() if tie.position is None else t.pairings[tie.position].tally
    return replies.Pairing(
        tie.slot,
        (tie.first, tie.second),
        (tally.points, tally.reversed().points),
        (tally.goals_for, tally.goals_against),
        tally.matches,
        t.terms.matches_per_pairing if tie.second else 0,
        tie.winner,
    )


def names_in(service: Service, t: Tournament, viewer: str | None) -> Names:
    return Names(service, TOURNAMENT.membership(service, t), viewer)


def entries(
    service: Service, t: Tournament, names: Names, members: Sequence[Entrant]
) -> list[replies.TournamentEntry]:
    evidence = evidence_on(service, t, members)
    verdicts, problems = evidence.verdicts, problems_of(service, evidence.verdicts)

    def shown(member: Entrant, bot: HandIn) -> replies.HandedIn:
        id_, by = bot.submission, bot.sender(member, t.organiser)
        return replies.HandedIn(
            id_, bot.sha256, verdicts[id_], problems.get(id_), moment(bot.at), by
        )

    def entry(who: Entrant) -> replies.TournamentEntry:
        bots = t.handed_in.get(who, ())
        accepted = (each for each in bots if verdicts[each.submission] == "accepted")
        playing = t.bot_played_for(who) if t.started else next(accepted, None)
        now, latest = (
            shown(who, bot) if bot else None for bot in (playing, next(iter(bots), None))
        )
        return replies.TournamentEntry(
            *names.of[who], part_of(t, who, evidence), now, latest, *names.as_team(who)
        )

    return list(map(entry, members))


def _submission_of(t: Tournament, entrant: Entrant, names: Names) -> tuple[str | None, str | None]:
    """The id of what the server plays for a member and, for the staff, its hash."""
    bot = t.bot_played_for(entrant)
    return (bot.submission, bot.sha256 if names.for_staff else None) if bot else (None, None)

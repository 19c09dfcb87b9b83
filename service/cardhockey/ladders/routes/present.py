"""Ladders as the API gives them."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import asdict
from functools import partial

from cardhockey.contests.routes.names import Named, Names, cached_view
from cardhockey.contests.rules.results import Rating
from cardhockey.contests.use_cases import hand_ins
from cardhockey.engine.forms import time_to_json
from cardhockey.engine.plain import Json
from cardhockey.http.calls import Call
from cardhockey.http.routing import Rendered
from cardhockey.ids import Entrant
from cardhockey.ladders.routes import schemas as shapes
from cardhockey.ladders.rules.standings import Placing, standings
from cardhockey.ladders.rules.state import Ladder, Member, Version, status_of
from cardhockey.ladders.rules.summaries import Summary
from cardhockey.ladders.use_cases import reading
from cardhockey.ladders.use_cases.changes import LADDER
from cardhockey.matches.rules.history import History
from cardhockey.paging import Page
from cardhockey.service import Service
from cardhockey.submissions.use_cases.uploading import hold_up


def names(service: Service, ladder: Ladder, viewer: str | None) -> Names:
    return Names(service, LADDER.membership(service, ladder), viewer, ladder.terms.house_bots)


def summary(each: Summary, now: int) -> Json:
    times = {name: _time(getattr(each, name)) for name in ("created_at", "closes_at", "closed_at")}
    return asdict(each) | times | {"status": status_of(each.closes_at, each.closed_at, now)}


def summaries(service: Service, page: Page[Summary]) -> Json:
    return {"items": [summary(each, service.now()) for each in page.items], "next": page.next}


def view(call: Call, ladder: Ladder) -> Rendered:
    service, now = call.service, call.service.now()

    def make(named: Names, _: str | None) -> Json:
        return summary(Summary.of(ladder), now) | {
            "options": ladder.terms.options,
            "move_fuel": ladder.terms.move_fuel,
            "memory_mb": ladder.terms.memory_mb,
            "anchor": ladder.terms.anchor,
            "assistants": [f"player:{player}" for player in ladder.assistants],
            "played": ladder.played,
            "held_up": hold_up(service) if ladder.has_play_left else None,
            "standings": list(_rows(service, ladder, named.of)),
        }

    # Play changes the ladder all the time, and seldom its members.
    members = ladder.id, tuple(ladder.members), ladder.staff
    moment = ladder.last.head, reading.ratings_stamp(service, ladder), ladder.status(now)
    return cached_view(call, ladder.staff, members, moment, partial(names, service, ladder), make)


def entries(
    service: Service, ladder: Ladder, named: Names, members: Sequence[Entrant]
) -> list[shapes.LadderEntry]:
    shown = {who: ladder.members[who] for who in members}
    wanted = [(w, v) for w, it in shown.items() for v in (it.current, *it.versions[:1]) if v]
    found = versions(service, ladder, wanted)

    def entry(who: Entrant, member: Member) -> shapes.LadderEntry:
        current = found[member.current.submission] if member.current else None
        latest = found[member.versions[0].submission] if member.versions else None
        deadline = _time(ladder.deadline_of(who))
        return shapes.LadderEntry(*named.of[who], member.status, deadline, current, latest)

    return [entry(*each) for each in shown.items()]


def versions(
    service: Service, ladder: Ladder, some: Sequence[tuple[Entrant, Version]]
) -> Mapping[str, shapes.LadderVersion]:
    """By submission. This is for their owners and the staff."""
    placings, playing = reading.placings(service, ladder), set(ladder.playing)
    rejections = hand_ins.problems_of(service, {v.submission: v.verdict for _, v in some})

    def shown(member: Entrant, version: Version) -> shapes.LadderVersion:
        record = ladder.record_of(version.bot)
        return shapes.LadderVersion(
            version.submission,
            version.entry.sha256,
            version.verdict,
            time_to_json(version.entry.at),
            version.entry.sender(member, ladder.organiser),
            version.bot in playing,
            *interval(placings.get(version.bot)),
            ladder.is_provisional(version.bot),
            record.pairs,
            record.faults.moves,
            record.keeps_faulting,
            rejections.get(version.submission) or record.faults.problem,
        )

    return {each.submission: shown(who, each) for who, each in some}


def losses(
    service: Service, ladder: Ladder, found: Iterable[tuple[Version, History]]
) -> Iterator[shapes.LadderLoss]:
    named = names(service, ladder, None).of
    owners = {each.bot: who for who, member in ladder.members.items() for each in member.versions}
    for version, history in found:
        match = history.match
        side = match.setup.seats.index(version.bot)
        winner = match.setup.seats[1 - side]
        opponent, goals = (
            named[owners.get(winner, winner)],
            (match.score[side], match.score[1 - side]),
        )
        yield shapes.LadderLoss(
            history.id, version.submission, opponent.entrant, opponent.name, *goals, match.reason
        )


def interval(each: Placing | Rating | None) -> tuple[float | None, float | None, float | None]:
    return (each.rating, each.low, each.high) if each else (None, None, None)


def _rows(
    service: Service, ladder: Ladder, named: Mapping[Entrant, Named]
) -> Iterator[shapes.LadderStanding]:
    for row in standings(ladder, reading.placings(service, ladder)):
        record = ladder.record_of(row.bot)
        yield shapes.LadderStanding(
            *named[row.entrant],
            row.rank,
            row.member_rank,
            row.version.submission if row.version else None,
            *interval(row.placing),
            ladder.is_provisional(row.bot),
            row.level_with_next,
            record.pairs,
            record.keeps_faulting,
        )


def _time(at: int | None) -> str | None:
    return None if at is None else time_to_json(at)

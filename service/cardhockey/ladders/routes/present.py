"""Ladders as the API gives them."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import partial

from cardhockey.contests.routes.names import Named, Names, cached_view
from cardhockey.contests.rules.results import interval
from cardhockey.contests.use_cases import hand_ins
from cardhockey.http.calls import Call
from cardhockey.http.routing import Rendered
from cardhockey.ids import Entrant
from cardhockey.ladders import replies
from cardhockey.ladders.rules.standings import standings
from cardhockey.ladders.rules.state import Ladder, Member, Version, status_of
from cardhockey.ladders.rules.summaries import Summary, summary_of
from cardhockey.ladders.use_cases import reading
from cardhockey.ladders.use_cases.changes import LADDER
from cardhockey.matches.rules.history import History
from cardhockey.paging import Page
from cardhockey.replies import moment
from cardhockey.service import Service
from cardhockey.submissions.use_cases.uploading import hold_up


def names(service: Service, ladder: Ladder, viewer: str | None) -> Names:
    return Names(service, LADDER.membership(service, ladder), viewer, ladder.terms.house_bots)


def summary(each: Summary, now: int) -> replies.LadderSummary:
    times = {name: moment(getattr(each, name)) for name in ("created_at", "closes_at", "closed_at")}
    status = status_of(each.closes_at, each.closed_at, now)
    return replies.LadderSummary(**vars(each) | times, status=status)


def summaries(service: Service, page: Page[Summary]) -> Page[replies.LadderSummary]:
    return Page([summary(each, service.now()) for each in page.items], page.next)


def view(call: Call, ladder: Ladder) -> Rendered[replies.Ladder]:
    service, now = call.service, call.service.now()

    def make(named: Names, _: str | None) -> replies.Ladder:
        return replies.Ladder(
            **vars(summary(summary_of(ladder), now)),
            options=ladder.terms.options,
            move_fuel=ladder.terms.move_fuel,
            memory_mb=ladder.terms.memory_mb,
            anchor=ladder.terms.anchor,
            assistants=tuple(f"player:{player}" for player in ladder.assistants),
            played=ladder.played,
            held_up=hold_up(service) if ladder.has_play_left else None,
            standings=tuple(_rows(service, ladder, named.of)),
        )

    # Play changes the ladder all the time, and seldom its members.
    members = ladder.id, tuple(ladder.members), ladder.staff
    moment = ladder.last.head, reading.ratings_stamp(service, ladder), ladder.status(now)
    return cached_view(call, ladder.staff, members, moment, partial(names, service, ladder), make)


def entries(
    service: Service, ladder: Ladder, named: Names, members: Sequence[Entrant]
) -> list[replies.LadderEntry]:
    shown = {who: ladder.members[who] for who in members}
    wanted = [(w, v) for w, it in shown.items() for v in (it.current, *it.versions[:1]) if v]
    found = versions(service, ladder, wanted)

    def entry(who: Entrant, member: Member) -> replies.LadderEntry:
        current = found[member.current.submission] if member.current else None
        latest = found[member.versions[0].submission] if member.versions else None
        deadline = moment(ladder.deadline_of(who))
        return replies.LadderEntry(*named.of[who], member.status, deadline, current, latest)

    return [entry(*each) for each in shown.items()]


def versions(
    service: Service, ladder: Ladder, some: Sequence[tuple[Entrant, Version]]
) -> Mapping[str, replies.LadderVersion]:
    """By submission. This is for their owners and the staff."""
    placings, playing = reading.placings(service, ladder), set(ladder.playing)
    rejections = hand_ins.problems_of(service, {v.submission: v.verdict for _, v in some})

    def shown(member: Entrant, version: Version) -> replies.LadderVersion:
        record = ladder.record_of(version.bot)
        return replies.LadderVersion(
            version.submission,
            version.entry.sha256,
            version.verdict,
            moment(version.entry.at),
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
) -> Iterator[replies.LadderLoss]:
    named = names(service, ladder, None).of
    owners = {each.bot: who for who, member in ladder.members.items() for each in member.versions}
    for version, history in found:
        match = history.match
        side = match.setup.seats.index(version.bot)
        winner = match.setup.seats[1 - side]
        opponent = named[owners.get(winner, winner)]
        goals = match.score[side], match.score[1 - side]
        yield replies.LadderLoss(
            history.id, version.submission, opponent.entrant, opponent.name, *goals, match.reason
        )


def _rows(
    service: Service, ladder: Ladder, named: Mapping[Entrant, Named]
) -> Iterator[replies.LadderStanding]:
    for row in standings(ladder, reading.placings(service, ladder)):
        record = ladder.record_of(row.bot)
        yield replies.LadderStanding(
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

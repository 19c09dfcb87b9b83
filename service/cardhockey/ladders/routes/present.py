"""Ladders as the API gives them."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial

from cardhockey.contests.replies import ContestMatch
from cardhockey.contests.routes.names import Named, Names, cached_view
from cardhockey.contests.rules.results import interval, share_of
from cardhockey.contests.use_cases import hand_ins
from cardhockey.engine.seats import Place
from cardhockey.http.calls import Call
from cardhockey.http.routing import Rendered
from cardhockey.ids import Entrant
from cardhockey.ladders import replies
from cardhockey.ladders.rules import events as e
from cardhockey.ladders.rules.standings import Standing, standings
from cardhockey.ladders.rules.state import Ladder, Member, Version, status_of
from cardhockey.ladders.rules.summaries import Summary, summary_of
from cardhockey.ladders.use_cases import reading
from cardhockey.ladders.use_cases.changes import LADDER, result_of
from cardhockey.matches.routes.present import Profiles
from cardhockey.paging import Page
from cardhockey.replies import moment
from cardhockey.service import Service
from cardhockey.submissions.rules.state import DELETED_BOT
from cardhockey.submissions.use_cases.uploading import hold_up


def names(service: Service, ladder: Ladder, viewer: str | None) -> Names:
    return Names(service, LADDER.membership(service, ladder), viewer, ladder.terms.references)


def summary(each: Summary, now: int) -> replies.LadderSummary:
    times = {name: moment(getattr(each, name)) for name in ("created_at", "closes_at", "closed_at")}
    status = status_of(each.closes_at, each.closed_at, now)
    return replies.LadderSummary(**vars(each) | times, status=status)


def summaries(service: Service, page: Page[Summary]) -> Page[replies.LadderSummary]:
    return Page([summary(each, service.now()) for each in page.items], page.next)


def view(call: Call, ladder: Ladder) -> Rendered[replies.Ladder]:
    service, now = call.service, call.service.now()

    def make(named: Names, _: str | None) -> replies.Ladder:
        table = standings(ladder, reading.placings(service, ladder))
        return replies.Ladder(
            **vars(summary(summary_of(ladder), now)),
            options=ladder.terms.options,
            move_fuel=ladder.terms.move_fuel,
            memory_mb=ladder.terms.memory_mb,
            anchor=ladder.terms.anchor,
            baselines=ladder.baselines,
            baseline_pairs=ladder.terms.baseline_pairs,
            final_matches=ladder.terms.final_matches or service.config.ladder_final_matches,
            baseline_tournament=ladder.baseline_tournament,
            assistants=tuple(f"player:{player}" for player in ladder.assistants),
            played=ladder.played,
            settled=ladder.is_settled,
            version=ladder.last.version,
            matches_kept_since=moment(ladder.kept_since),
            held_up=hold_up(service) if ladder.has_play_left else None,
            own_team=None,
            estimate=reading.estimate(service, ladder, [row.bot for row in table if row.version]),
            standings=tuple(_rows(ladder, table, named.of)),
        )

    # Play changes the ladder all the time, and seldom its members.
    members = ladder.id, tuple(ladder.members), tuple(ladder.enrolled.teams.items()), ladder.staff
    stamps = reading.ratings_stamp(service, ladder), reading.estimate_stamp(service, ladder)
    stamp = ladder.last.head, stamps, ladder.status(now)
    return cached_view(call, ladder.staff, members, stamp, partial(names, service, ladder), make)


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
        return replies.LadderEntry(
            *named.of[who], member.status, deadline, current, latest, *named.as_team(who)
        )

    return [entry(*each) for each in shown.items()]


def versions(
    service: Service, ladder: Ladder, some: Sequence[tuple[Entrant, Version]]
) -> Mapping[str, replies.LadderVersion]:
    """By submission. This is for their owners and the staff."""
    placings, playing = reading.placings(service, ladder), set(ladder.playing)
    rejections = hand_ins.problems_of(service, {v.submission: v.verdict for _, v in some})
    kept = reading.undeleted(service, (version for _, version in some))

    profiles = Profiles.of(service, map(Place.of, ladder.baselines))

    def score(version: Version, baseline: str) -> replies.BaselineScore:
        share = share_of(ladder.pairs_between(version.bot, baseline))
        return replies.BaselineScore(baseline, profiles.name(Place.of(baseline)), *share)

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
            tuple(score(version, baseline) for baseline in ladder.baselines),
            version.number,
            version.submission not in kept,
        )

    return {each.submission: shown(who, each) for who, each in some}


def loss(version: Version, named: Names, match: ContestMatch) -> replies.LadderLoss:
    winner = int(match.winner == "away")
    opponent, score = named.of[(match.home, match.away)[winner]], match.score or (0, 0)
    goals = score[1 - winner], score[winner]
    return replies.LadderLoss(match.id, version.submission, *opponent[:2], *goals, match.reason)


def ratings(service: Service, ladder: Ladder, account: Entrant) -> Iterator[replies.LadderRating]:
    """Of the versions that have played. Unlike `versions`, this is for anyone."""
    own = ladder.members[ladder.enrolled.member_for(account)]
    placings = reading.placings(service, ladder)
    called, kept = reading.names_of(service, own.versions), reading.undeleted(service, own.versions)
    for version in (each for each in own.versions if ladder.record_of(each.bot).pairs):
        yield replies.LadderRating(
            ladder.id,
            ladder.terms.name,
            version.submission,
            called.get(version.submission, DELETED_BOT),
            moment(version.entry.at),
            version == own.current,
            *interval(placings.get(version.bot)),
            ladder.is_provisional(version.bot),
            ladder.record_of(version.bot).pairs,
            version.number,
            version.submission not in kept,
        )


def event(ladder: Ladder, happened: e.Event) -> tuple[str, object]:
    match happened:
        case e.PairsPlayed(pairs, number=int(first)):
            ends = (
                (*sides, e.outcome_in(ending))
                for pair in pairs
                for sides, ending in zip((pair[:2], pair[1::-1]), pair.endings, strict=True)
            )
            results = [result_of(ladder, number, *end) for number, end in enumerate(ends, first)]
            return "matches_finished", replies.LadderMatchesFinished(results)
        case e.LadderCreated():
            return happened.type, replies.LadderCreated(happened.organiser)
        case e.RatingsSettled() | e.LadderClosed():
            return happened.type, happened
    return "ladder_changed", replies.LadderChanged()


def _rows(
    ladder: Ladder, table: Sequence[Standing], named: Mapping[Entrant, Named]
) -> Iterator[replies.LadderStanding]:
    for row in table:
        record = ladder.record_of(row.bot)
        yield replies.LadderStanding(
            *named[row.entrant],
            row.rank,
            row.member_rank,
            row.version.submission if row.version else None,
            *interval(row.placing),
            row.placing.margin if row.placing else None,
            ladder.is_provisional(row.bot),
            row.level_with_next,
            record.pairs,
            record.keeps_faulting,
        )

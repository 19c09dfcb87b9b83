"""Folding a ladder's events into its state."""

from collections.abc import Sequence
from dataclasses import replace

from cardhockey.commits import Commit
from cardhockey.contests.rules.results import NO_PAIRS, pair_counts
from cardhockey.ids import Entrant
from cardhockey.ladders.rules import events as e
from cardhockey.ladders.rules.state import Ladder, Member, MemberStatus, Version


def fold(id_: str, commits: Sequence[Commit[e.Event]], past: Ladder | None) -> Ladder:
    """`past` is left as it was. It is copied once, however many commits there are."""
    if past is None:
        first, created = commits[0], commits[0].events[0]
        assert isinstance(created, e.LadderCreated)
        past = Ladder(
            id=id_,
            created_at=first.at,
            last=first,
            terms=created.terms,
            organiser=created.organiser,
            secret=created.secret,
        )
    ladder = replace(
        past,
        last=commits[-1],
        members=past.members.copy(),
        pairs=past.pairs.copy(),
        records=past.records.copy(),
    )
    for commit in commits:
        for event in commit.events:
            _apply(ladder, event, commit.at, commit.actor)
    return ladder


def _apply(ladder: Ladder, event: e.Event, at: int, actor: str) -> None:
    match event:
        case e.PairsPlayed():
            _count(ladder, event)
        case e.CloseMoved(closes_at):
            ladder.terms = replace(ladder.terms, closes_at=closes_at)
        case e.AssistantsNamed(players):
            ladder.assistants = players
        case e.FinalDrawn(tournament):
            ladder.drawn = tournament
        case e.LadderClosed(final):
            ladder.final, ladder.closed_at = final, at
        case e.LadderDeleted():
            ladder.deleted = True
        case _:
            _change_members(ladder, event, actor)


def _change_members(ladder: Ladder, event: e.Event, actor: str) -> None:
    members = ladder.members
    match event:
        case e.MembersInvited(invited):
            _set_status(ladder, invited, "invited")
        case e.MembersJoined(joined):
            _set_status(ladder, joined, "entered")
            ladder.enrolled = ladder.enrolled.plus(event)
        case e.MemberErased(who):
            members[who] = members[who]._replace(erased=True)
        case e.MemberWithdrew(who):
            lapsed = tuple(each._replace(lapsed=True) for each in members[who].versions)
            removed = who != f"player:{actor}"
            members[who] = members[who]._replace(
                status="withdrawn", versions=lapsed, removed=removed
            )
            if not lapsed and not ladder.enrolled.has(who):
                del members[who]
        case e.VersionEntered(who, bot, verdict):
            others = (each for each in members[who].versions if each.submission != bot.submission)
            same = (
                each.since for each in members[who].versions if each.submission == bot.submission
            )
            version = Version(bot, next(same, bot.at), verdict)
            members[who] = members[who]._replace(versions=(version, *others))
        case e.VersionJudged(who, submission, verdict):
            versions = (
                each._replace(verdict=verdict) if each.submission == submission else each
                for each in members[who].versions
            )
            members[who] = members[who]._replace(versions=tuple(versions))
        case e.VersionsReturned(who, deleted):
            back = (
                Version(
                    each.entry,
                    each.since,
                    "deleted" if each.submission in deleted else each.verdict,
                )
                for each in members[who].versions
            )
            members[who] = members[who]._replace(versions=tuple(back))
        case e.ExtensionSet(who, until):
            members[who] = members[who]._replace(extension=until)


def _set_status(ladder: Ladder, entrants: Sequence[Entrant], status: MemberStatus) -> None:
    for who in entrants:
        ladder.members[who] = ladder.members.get(who, Member(status))._replace(status=status)


def _count(ladder: Ladder, played: e.PairsPlayed) -> None:
    for first, second, score in played.pairs:
        two, place = ((first, second), score) if first < second else ((second, first), 4 - score)
        counts = list(ladder.pairs.get(two, NO_PAIRS))
        counts[place] += 1
        ladder.pairs[two] = pair_counts(counts)
        for bot in two:
            record = ladder.record_of(bot)
            ladder.records[bot] = record._replace(pairs=record.pairs + 1)
    ladder.played += len(played.pairs)
    for bot, faults in played.faults.items():
        record = ladder.record_of(bot)
        ladder.records[bot] = record._replace(faults=record.faults.plus(faults))
    for bot, kept in played.losses.items():
        record = ladder.record_of(bot)
        ladder.records[bot] = record._replace(losses_kept=max(kept, record.losses_kept))

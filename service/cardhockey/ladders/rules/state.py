"""The state of a ladder, and how its events are folded into it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from itertools import takewhile
from typing import Literal, NamedTuple, TypeAlias

from cardhockey.commits import Commit
from cardhockey.contests.rules.hand_ins import HandIn, Verdict
from cardhockey.contests.rules.members import Enrolled, Staff
from cardhockey.contests.rules.numbers import Numbers, secret_id
from cardhockey.contests.rules.results import NO_PAIRS, PairCounts, Tally, pair_counts
from cardhockey.ids import Entrant, bot_of, digest_of, pair_of
from cardhockey.ladders.rules import events as e
from cardhockey.ladders.rules.events import Bot, Event, Faults
from cardhockey.ladders.rules.terms import Terms

Status: TypeAlias = Literal["open", "closing", "closed"]
MemberStatus: TypeAlias = Literal["invited", "entered", "withdrawn"]

_FAULTY_MATCHES, _FAULTY_SHARE = 3, 0.05


class Version(NamedTuple):
    entry: HandIn  # the last time that it was entered
    since: int  # the first time
    verdict: Verdict
    lapsed: bool = False  # its owner is away, and so is free to delete it
    number: int = 1  # among its member's, in the order that they were first entered

    @property
    def submission(self) -> str:
        return self.entry.submission

    @property
    def bot(self) -> Bot:
        return f"bot:{bot_of(self.submission)}"


class Member(NamedTuple):
    status: MemberStatus
    versions: tuple[Version, ...] = ()  # latest first
    extension: int | None = None
    erased: bool = False

    @property
    def current(self) -> Version | None:
        return next((v for v in self.versions if v.verdict == "accepted" and not v.lapsed), None)

    @property
    def pending(self) -> list[Version]:
        """Those that may yet take the current one's place."""
        later = takewhile(lambda each: each.verdict != "accepted", self.versions)
        return [each for each in later if each.verdict == "checking" and not each.lapsed]


class BotRecord(NamedTuple):
    """What a version or a house bot has done."""

    pairs: int = 0
    faults: Faults = Faults()
    losses_kept: int = 0

    @property
    def keeps_faulting(self) -> bool:
        return self.faults.matches >= max(_FAULTY_MATCHES, _FAULTY_SHARE * 2 * self.pairs)


@dataclass(kw_only=True)
class Ladder:
    """Only the fold changes one, and only its own new copy."""

    id: str
    created_at: int
    last: Commit[Event]
    terms: Terms
    organiser: str
    secret: str
    assistants: tuple[str, ...] = ()
    members: dict[Entrant, Member] = field(default_factory=dict)
    enrolled: Enrolled = field(default_factory=Enrolled)
    removed: frozenset[Entrant] = frozenset()  # their last withdrawal was not their own choice
    pairs: dict[tuple[Bot, Bot], PairCounts] = field(default_factory=dict)  # in sorted order
    records: dict[Bot, BotRecord] = field(default_factory=dict)
    played: int = 0  # pairs
    tallies: dict[tuple[Bot, Bot], Tally] = field(default_factory=dict)  # of the pairs kept
    # The losses that formats 2 and 3 kept. Each has the first number of a pair to itself.
    old_losses: list[tuple[Bot, int]] = field(default_factory=list)
    numbered: int = 0  # the highest number given so far
    kept_since: int  # every match after this time is kept
    drawn: str | None = None  # the id that the final is to have
    final: str | None = None
    baseline_tournament: str | None = None
    closed_at: int | None = None
    deleted: bool = False

    @property
    def current(self) -> Mapping[Entrant, Version]:
        return {who: now for who, member in self.members.items() if (now := member.current)}

    @property
    def playing(self) -> list[Bot]:
        return [*self.terms.references, *(each.bot for each in self.current.values())]

    @property
    def baselines(self) -> tuple[Bot, ...]:
        return self.terms.baselines or self.terms.house_bots

    @property
    def last_tournaments(self) -> list[str]:
        return list(filter(None, (self.final, self.baseline_tournament)))

    @property
    def staff(self) -> Staff:
        return Staff(self.organiser, self.assistants)

    @property
    def has_play_left(self) -> bool:
        return not self.drawn or any(self.is_provisional(v.bot) for v in self.current.values())

    @property
    def is_settled(self) -> bool:
        is_idle = not (self.played or self.current)
        return is_idle or isinstance(self.last.events[-1], e.RatingsSettled)

    @property
    def over(self) -> bool:
        return bool(self.closed_at) and self.is_settled

    @cached_property
    def owners(self) -> Mapping[Bot, Entrant]:
        """The entrant that each version and each house bot plays for."""
        versions = {v.bot: who for who, member in self.members.items() for v in member.versions}
        return {bot: bot for bot in self.terms.references} | versions

    @cached_property
    def by_digest(self) -> Mapping[int, Bot]:
        return {digest_of(bot): bot for bot in self.owners}

    @cached_property
    def finished(self) -> Numbers:
        return Numbers(range(1, self.numbered + 1)) - Numbers(
            range(2, 2 * len(self.old_losses) + 1, 2)
        )

    @property
    def last_deadline(self) -> int | None:
        """The close, or the end of the longest extension."""
        if self.terms.closes_at is None:
            return None
        extensions = (m.extension or 0 for m in self.members.values() if m.status != "withdrawn")
        return max([self.terms.closes_at, *extensions])

    @property
    def statuses(self) -> Mapping[Entrant, MemberStatus]:
        """Of the members, and of the teams' students."""
        return self.enrolled.spread({who: each.status for who, each in self.members.items()})

    def member(self, entrant: Entrant) -> Member:
        """A stranger is like one who has left."""
        return self.members.get(entrant) or Member("withdrawn")

    def deadline_of(self, entrant: Entrant) -> int | None:
        closes_at = self.terms.closes_at
        return closes_at and max(closes_at, self.member(entrant).extension or 0)

    def is_closed_to(self, entrant: Entrant, now: int) -> bool:
        deadline = self.deadline_of(entrant)
        return bool(self.drawn) or (deadline is not None and now >= deadline)

    def status(self, now: int) -> Status:
        return status_of(self.terms.closes_at, self.closed_at, now)

    def record_of(self, bot: Bot) -> BotRecord:
        return self.records.get(bot, BotRecord())

    def is_provisional(self, bot: Bot) -> bool:
        return self.record_of(bot).pairs < self.terms.pairs_to_settle

    def pairs_between(self, bot: Bot, opponent: Bot) -> PairCounts:
        """From the side of `bot`."""
        if bot < opponent:
            return self.pairs.get((bot, opponent), NO_PAIRS)
        return pair_counts(list(reversed(self.pairs.get((opponent, bot), NO_PAIRS))))

    def match_id(self, number: int) -> str:
        if number > 2 * len(self.old_losses):
            return secret_id(self.secret, f"match:{number}")
        bot, place = self.old_losses[pair_of(number) - 1]
        return secret_id(self.secret, f"loss:{bot}:{place}")


def status_of(closes_at: int | None, closed_at: int | None, now: int) -> Status:
    if closed_at is not None:
        return "closed"
    return "closing" if closes_at is not None and now >= closes_at else "open"


def fold(id_: str, commits: Sequence[Commit[e.Event]], before: Ladder | None) -> Ladder:
    """`before` is left as it was. It is copied once, however many commits there are."""
    if before is None:
        first, created = commits[0], commits[0].events[0]
        assert isinstance(created, e.LadderCreated)
        before = Ladder(
            id=id_,
            created_at=first.at,
            kept_since=first.at,
            last=first,
            terms=created.terms,
            organiser=created.organiser,
            secret=created.secret,
        )
    ladder = replace(
        before,
        last=commits[-1],
        members=before.members.copy(),
        pairs=before.pairs.copy(),
        records=before.records.copy(),
        tallies=before.tallies.copy(),
        old_losses=before.old_losses.copy(),
    )
    for commit in commits:
        for event in commit.events:
            _apply(ladder, event, commit.at, commit.actor)
    return ladder


def _apply(ladder: Ladder, event: e.Event, at: int, actor: str) -> None:
    match event:
        case e.PairsPlayed():
            _count(ladder, event)
            ladder.kept_since = ladder.kept_since if event.number else at
        case e.CloseMoved(closes_at):
            ladder.terms = replace(ladder.terms, closes_at=closes_at)
        case e.FinalSized(matches, pairs):
            ladder.terms = replace(ladder.terms, final_matches=matches, baseline_pairs=pairs)
        case e.AssistantsNamed(players):
            ladder.assistants = players
        case e.FinalDrawn(tournament):
            ladder.drawn = tournament
        case e.LadderClosed(final, against_baselines):
            ladder.final, ladder.baseline_tournament = final, against_baselines
            ladder.closed_at = at
        case e.LadderDeleted():
            ladder.deleted = True
        case _:
            _change_members(ladder, event, actor)


def _change_members(ladder: Ladder, event: e.Event, actor: str) -> None:
    members = ladder.members
    match event:
        case e.MembersInvited(invited):
            members |= {who: ladder.member(who)._replace(status="invited") for who in invited}
        case e.MembersJoined(joined):
            members |= {who: ladder.member(who)._replace(status="entered") for who in joined}
            ladder.enrolled = ladder.enrolled.plus(event)
        case e.MemberErased(who):
            members[who] = members[who]._replace(erased=True)
        case e.MemberWithdrew(who):
            lapsed = tuple(each._replace(lapsed=True) for each in ladder.member(who).versions)
            members[who] = ladder.member(who)._replace(status="withdrawn", versions=lapsed)
            ladder.enrolled = ladder.enrolled.without(who)
            by_choice = not actor or who == f"player:{actor}"  # to delete an account is one
            ladder.removed = ladder.removed - {who} if by_choice else ladder.removed | {who}
            if not lapsed and not ladder.enrolled.has(who):
                del members[who]
        case e.VersionEntered(who, bot, verdict):
            others = {each.submission: each for each in members[who].versions}
            same = others.pop(bot.submission, None)
            since, number = (same.since, same.number) if same else (bot.at, len(others) + 1)
            version = Version(bot, since, verdict, number=number)
            members[who] = members[who]._replace(versions=(version, *others.values()))
        case e.VersionJudged(who, submission, verdict):
            versions = (
                each._replace(verdict=verdict) if each.submission == submission else each
                for each in members[who].versions
            )
            members[who] = members[who]._replace(versions=tuple(versions))
        case e.VersionsReturned(who, deleted):
            back = (
                v._replace(
                    verdict="deleted" if v.submission in deleted else v.verdict, lapsed=False
                )
                for v in members[who].versions
            )
            members[who] = members[who]._replace(versions=tuple(back))
        case e.ExtensionSet(who, until):
            members[who] = members[who]._replace(extension=until)


def _count(ladder: Ladder, played: e.PairsPlayed) -> None:
    for first, second, score, endings in played.pairs:
        two, place = ((first, second), score) if first < second else ((second, first), 4 - score)
        counts = list(ladder.pairs.get(two, NO_PAIRS))
        counts[place] += 1
        ladder.pairs[two] = pair_counts(counts)
        if endings:
            tally = ladder.tallies.get((first, second), Tally())
            ladder.tallies[first, second] = tally.plus(_tally_of(*endings))
            ladder.numbered += 2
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
        ladder.old_losses += ((bot, place) for place in range(record.losses_kept, kept))
        ladder.numbered = 2 * len(ladder.old_losses)


@lru_cache(maxsize=8192)
def _tally_of(at_home: str, away: str) -> Tally:
    return Tally.of(e.outcome_in(at_home), "home").plus(Tally.of(e.outcome_in(away), "away"))

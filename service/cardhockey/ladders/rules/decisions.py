"""Decisions about a ladder. Each returns its events or raises a refusal.

One that finds its work already done returns no events.
"""

from collections.abc import Sequence
from dataclasses import replace

from cardhockey.config import DAY_MS
from cardhockey.contests.rules.hand_ins import HandIn, Verdicts
from cardhockey.contests.rules.members import Teams
from cardhockey.contests.rules.refusals import NotAnEntrant, NotInvited
from cardhockey.engine import Create, decide
from cardhockey.engine.forms import time_to_json
from cardhockey.engine.refusals import Invalid, Refusal
from cardhockey.ids import Entrant, bot_of
from cardhockey.ladders.rules import events as e
from cardhockey.ladders.rules.state import Ladder, Member, Version
from cardhockey.ladders.rules.terms import MOST_VERSIONS, Terms
from cardhockey.refusals import RateLimited


class LadderClosed(Refusal):
    """The caller's deadline has passed, or the final has been drawn."""


class LadderFull(Refusal):
    """The ladder has no room for another member, or for another version of this member's."""


def create(terms: Terms, organiser: str, secret: str) -> e.Events:
    decide(None, Create(ruleset=terms.ruleset, options=terms.options, seed=""))
    house = tuple(dict.fromkeys((terms.anchor, *terms.house_bots)))
    terms = replace(terms, house_bots=house, baselines=tuple(dict.fromkeys(terms.baselines)))
    return (e.LadderCreated(terms, organiser, secret),)


def invite(ladder: Ladder, players: Sequence[Entrant]) -> e.Events:
    """Whoever is from a roster, or did not leave by choice, is back at once."""
    new = dict.fromkeys(who for who in players if ladder.member(who).status == "withdrawn")
    require_places(ladder, list(new))
    removed = ladder.removed & ladder.members.keys()
    back = tuple(who for who in new if ladder.enrolled.has(who) or who in removed)
    asked = tuple(who for who in new if who not in back)
    return (e.MembersJoined(back),) * bool(back) + (e.MembersInvited(asked),) * bool(asked)


def enrol(
    ladder: Ladder,
    accounts: tuple[Entrant, ...],
    accounts_from: str | None,
    teams: Teams,
) -> e.Events:
    members = tuple(who for who in accounts if not teams.get(who))
    require_places(ladder, members)
    return (e.MembersJoined(members, enrolled=accounts, accounts_from=accounts_from, teams=teams),)


def join(ladder: Ladder, entrant: Entrant, now: int) -> e.Events:
    if (status := ladder.member(entrant).status) == "entered":
        return ()
    require_in_time(ladder, entrant, now)
    if status != "invited" and entrant != f"player:{ladder.organiser}":
        if entrant in ladder.removed:
            raise NotInvited("The organiser has removed you. Ask them to invite you back.")
        if ladder.terms.registration != "open":
            raise NotInvited("This ladder is by invitation. Ask its organiser.")
    require_places(ladder, [entrant])
    return (e.MembersJoined((entrant,)),)


def withdraw(ladder: Ladder, entrant: Entrant) -> e.Events:
    if entrant in ladder.enrolled.teams:
        _require_undrawn(ladder)
        _, *team = ladder.enrolled.leaving(entrant)
        return e.MemberWithdrew(entrant), *(it for each in team for it in withdraw(ladder, each))
    if member_of(ladder, entrant).status == "withdrawn":
        return ()
    _require_undrawn(ladder)
    return (e.MemberWithdrew(entrant),)


def leave(ladder: Ladder, entrant: Entrant, now: int) -> e.Events:
    """A member's own choice. What they had entered at their deadline is theirs to be graded on."""
    member = member_of(ladder, entrant)
    if member.current or member.pending:
        require_in_time(ladder, entrant, now)
    return withdraw(ladder, entrant)


def depart(ladder: Ladder, player: str, now: int) -> e.Events:
    """A player's account is deleted. A ladder that only they could close is closed now."""
    member = ladder.enrolled.member_for(account := f"player:{player}")
    stays = ladder.member(member).status == "withdrawn" or ladder.is_closed_to(member, now)
    orphaned = player == ladder.organiser and ladder.terms.closes_at is None
    return (close(ladder, now) if orphaned else ()) + (() if stays else withdraw(ladder, account))


def erase(ladder: Ladder, entrant: Entrant, *, final_is_over: bool) -> e.Events:
    """After the close no result changes, so that waits until every result is in."""
    if not ladder.drawn:
        return withdraw(ladder, entrant)
    if ladder.has_play_left or not final_is_over:
        raise LadderClosed("The ladder's last matches need this member's bot. Wait for their end.")
    is_done = entrant in ladder.enrolled.teams or member_of(ladder, entrant).erased
    return () if is_done else (e.MemberErased(entrant),)


def enter(
    ladder: Ladder, entrant: Entrant, bot: HandIn, verdicts: Verdicts, daily_limit: int | None
) -> e.Events:
    """This joins the ladder if need be. `verdicts` has the bot's, and any that are awaited."""
    require_in_time(ladder, None if bot.by_organiser else entrant, bot.at)
    if f"bot:{bot_of(bot.submission)}" in ladder.baselines:
        raise Invalid("submission", "that is a baseline of this ladder, so it plays already")
    joined, verdict = join(ladder, entrant, bot.at), verdicts[bot.submission]
    versions = ladder.member(entrant).versions
    latest = versions[0] if versions and not versions[0].lapsed else None
    if latest and bot.repeats(latest.entry) and latest.verdict == verdict:
        return joined
    counted = [v for v in versions if verdicts.get(v.submission, v.verdict) != "rejected"]
    if all(each.submission != bot.submission for each in counted):
        _require_room(counted, bot.at, None if bot.by_organiser else daily_limit)
    return *joined, e.VersionEntered(entrant, bot, verdict)


def in_doubt(ladder: Ladder) -> list[str]:
    """The submissions whose verdicts `judge` needs."""
    return [
        each.submission
        for member in ladder.members.values()
        for each in member.versions
        if each.verdict == "checking" or (each.lapsed and member.status == "entered")
    ]


def judge(ladder: Ladder, verdicts: Verdicts) -> e.Events:
    """Take in the verdicts of checks that have ended, and the versions of those who are back."""
    decided: list[e.Event] = []
    for who, member in ladder.members.items():
        away = [each.submission for each in member.versions if each.lapsed]
        if away and member.status == "entered" and not ladder.drawn:
            deleted = tuple(each for each in away if verdicts[each] == "deleted")
            decided.append(e.VersionsReturned(who, deleted))
        decided += (
            e.VersionJudged(who, each.submission, verdicts[each.submission])
            for each in member.versions
            if each.verdict == "checking" != verdicts[each.submission]
        )
    return tuple(decided)


def move_close(ladder: Ladder, closes_at: int | None) -> e.Events:
    """An extension ends once the common deadline is as late, and so cannot come back."""
    _require_undrawn(ladder)
    if closes_at == ladder.terms.closes_at:
        return ()
    overtaken = (
        e.ExtensionSet(who, None)
        for who, member in ladder.members.items()
        if member.extension
        and (closes_at is None or member.extension <= max(closes_at, ladder.terms.closes_at or 0))
    )
    return e.CloseMoved(closes_at), *overtaken


def size_final(
    ladder: Ladder, final_matches: int | None = None, baseline_pairs: int | None = None
) -> e.Events:
    _require_undrawn(ladder)
    before = e.FinalSized(ladder.terms.final_matches, ladder.terms.baseline_pairs)
    after = e.FinalSized(
        final_matches or before.final_matches, baseline_pairs or before.baseline_pairs
    )
    return () if after == before else (after,)


def close(ladder: Ladder, now: int) -> e.Events:
    """Extensions stand."""
    return move_close(ladder, now) if ladder.status(now) == "open" and not ladder.drawn else ()


def extend(ladder: Ladder, entrant: Entrant, until: int | None) -> e.Events:
    member = member_of(ladder, entrant)
    _require_undrawn(ladder)
    return () if until == member.extension else (e.ExtensionSet(entrant, until),)


def draw_final(ladder: Ladder, now: int, tournament_id: str) -> e.Events:
    """Once every deadline has passed, and every check that matters has ended."""
    deadline = ladder.last_deadline
    if ladder.drawn or deadline is None or now < deadline:
        return ()
    waits = any(member.pending for member in ladder.members.values())
    return () if waits else (e.FinalDrawn(tournament_id),)


def member_of(ladder: Ladder, entrant: Entrant) -> Member:
    if entrant not in ladder.members:
        raise NotAnEntrant(f"{entrant[:80]} is not a member of this ladder.")
    return ladder.members[entrant]


def require_places(ladder: Ladder, entrants: Sequence[Entrant]) -> None:
    _require_undrawn(ladder)
    more = sum(entrant not in ladder.members for entrant in entrants)
    if more > (room := ladder.terms.max_members - len(ladder.members)):
        raise LadderFull(
            f"The ladder takes {ladder.terms.max_members} members, so it has room for {room} more,"
            f" not {more}."
        )


def require_in_time(ladder: Ladder, entrant: Entrant | None, now: int) -> None:
    """With None, for the staff, who can hand bots in until the final is drawn."""
    _require_undrawn(ladder)
    if entrant and (deadline := ladder.deadline_of(entrant)) is not None and now >= deadline:
        raise LadderClosed(
            f"Your deadline was {time_to_json(deadline)}. Ask the organiser for an extension."
        )


def _require_room(versions: Sequence[Version], now: int, daily_limit: int | None) -> None:
    """For one more beside these. One that is being checked counts until it is rejected."""
    if len(versions) >= MOST_VERSIONS:
        raise LadderFull(
            f"The limit is {MOST_VERSIONS} versions for a member. You can enter an earlier one."
        )
    own = (each.since for each in versions if not each.entry.by_organiser)
    recent = [at for at in own if at > now - DAY_MS]
    if daily_limit is not None and len(recent) >= daily_limit:
        raise RateLimited(
            f"The limit is {daily_limit} versions in 24 hours on one ladder, not counting rejected"
            " ones. Your last one stands, and you can go back to an earlier one.",
            (min(recent, default=now) + DAY_MS - now) / 1000,
        )


def _require_undrawn(ladder: Ladder) -> None:
    if ladder.drawn:
        raise LadderClosed("The ladder has closed, so its members and entries cannot change.")

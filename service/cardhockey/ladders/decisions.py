"""Decisions about a ladder. Each returns its events or raises a refusal.

One that finds its work already done returns no events.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from cardhockey.engine import Create, decide
from cardhockey.engine.forms import time_to_json
from cardhockey.ladders import events as e
from cardhockey.ladders.refusals import LadderClosed, LadderFull
from cardhockey.ladders.state import Ladder, Member
from cardhockey.ladders.terms import MOST_VERSIONS, Terms
from cardhockey.submissions.hand_ins import HandIn, Verdict, Verdicts
from cardhockey.tournaments.refusals import NotAnEntrant, NotInvited
from cardhockey.tournaments.terms import Entrant


def create(terms: Terms, organiser: str, secret: str) -> e.Events:
    decide(None, Create(ruleset=terms.ruleset, options=terms.options, seed=""))
    house = tuple(dict.fromkeys((terms.anchor, *terms.house_bots)))
    return (e.LadderCreated(replace(terms, house_bots=house), organiser, secret),)


def invite(ladder: Ladder, players: Sequence[Entrant]) -> e.Events:
    new = tuple(dict.fromkeys(who for who in players if _status(ladder, who) == "withdrawn"))
    require_places(ladder, new)
    return (e.MembersInvited(new),) if new else ()


def enrol(
    ladder: Ladder,
    labels: Mapping[Entrant, str],
    accounts_from: str | None,
    origins: Mapping[Entrant, str],
) -> e.Events:
    require_places(ladder, list(labels))
    return (e.MembersJoined(tuple(labels), labels, accounts_from, origins),)


def join(ladder: Ladder, entrant: Entrant, now: int) -> e.Events:
    if (status := _status(ladder, entrant)) == "entered":
        return ()
    require_in_time(ladder, entrant, now)
    welcome = ladder.terms.registration == "open" or entrant == f"player:{ladder.organiser}"
    if status != "invited" and not welcome:
        raise NotInvited("This ladder is by invitation. Ask its organiser.")
    require_places(ladder, [entrant])
    return (e.MembersJoined((entrant,)),)


def withdraw(ladder: Ladder, entrant: Entrant) -> e.Events:
    if member_of(ladder, entrant).status == "withdrawn":
        return ()
    _require_undrawn(ladder)
    return (e.MemberWithdrew(entrant),)


def depart(ladder: Ladder, player: str, now: int) -> e.Events:
    """A player's account is deleted. A ladder that only they could close is closed now."""
    entrant = f"player:{player}"
    left = () if _status(ladder, entrant) == "withdrawn" else (e.MemberWithdrew(entrant),)
    orphaned = player == ladder.organiser and ladder.terms.closes_at is None
    return *left, *(close(ladder, now) if orphaned else ())


def enter(ladder: Ladder, entrant: Entrant, bot: HandIn, verdict: Verdict) -> e.Events:
    """This joins the ladder if need be."""
    require_in_time(ladder, entrant, bot.at)
    joined = join(ladder, entrant, bot.at)
    versions = ladder.members.get(entrant, Member("entered")).versions
    latest = versions[0] if versions and not versions[0].lapsed else None
    if latest and (latest.submission, latest.verdict) == (bot.submission, verdict):
        return joined
    if len({bot.submission, *(each.submission for each in versions)}) > MOST_VERSIONS:
        raise LadderFull(
            f"The limit is {MOST_VERSIONS} versions for a member. You can enter an earlier one."
        )
    return *joined, e.VersionEntered(entrant, bot, verdict)


def judge(ladder: Ladder, verdicts: Verdicts) -> e.Events:
    """Take in the verdicts of checks that have ended."""
    return tuple(
        e.VersionJudged(who, each.submission, verdict)
        for who, member in ladder.members.items()
        for each in member.versions
        if each.verdict == "checking"
        and (verdict := verdicts.get(each.submission, "checking")) != "checking"
    )


def move_close(ladder: Ladder, closes_at: int | None) -> e.Events:
    _require_undrawn(ladder)
    return () if closes_at == ladder.terms.closes_at else (e.CloseMoved(closes_at),)


def close(ladder: Ladder, now: int) -> e.Events:
    """Extensions stand."""
    return move_close(ladder, now) if ladder.status(now) == "open" and not ladder.drawn else ()


def extend(ladder: Ladder, entrant: Entrant, until: int | None) -> e.Events:
    member = member_of(ladder, entrant)
    _require_undrawn(ladder)
    return () if until == member.extension else (e.ExtensionSet(entrant, until),)


def name_assistants(ladder: Ladder, players: Sequence[str]) -> e.Events:
    named = tuple(dict.fromkeys(players))
    return () if named == ladder.assistants else (e.AssistantsNamed(named),)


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


def require_in_time(ladder: Ladder, entrant: Entrant, now: int) -> None:
    _require_undrawn(ladder)
    if (deadline := ladder.deadline_of(entrant)) is not None and now >= deadline:
        raise LadderClosed(
            f"Your deadline was {time_to_json(deadline)}. Ask the organiser for an extension."
        )


def _require_undrawn(ladder: Ladder) -> None:
    if ladder.drawn:
        raise LadderClosed("The ladder has closed, so its members and entries cannot change.")


def _status(ladder: Ladder, entrant: Entrant) -> str:
    """A stranger is like one who has left."""
    return ladder.members[entrant].status if entrant in ladder.members else "withdrawn"

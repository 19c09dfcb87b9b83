"""Decisions about the bots that members hand in, and about who plays how from the start.

A submission's verdict is not in the tournament's stream, so these rules are given it.
"""

from collections.abc import Collection, Mapping
from typing import Literal, NamedTuple, TypeAlias

from cardhockey.contests.rules.hand_ins import HandIn, Verdicts, best_of, worth_keeping
from cardhockey.ids import Entrant, is_player
from cardhockey.tournaments.rules import decisions
from cardhockey.tournaments.rules import events as e
from cardhockey.tournaments.rules.state import Tournament

# How a member takes part. It is `checking` while that hangs on a verdict.
Part: TypeAlias = Literal["submission", "checking", "remote", "left_out"]


class Evidence(NamedTuple):
    """What is known of the members outside the tournament."""

    verdicts: Verdicts
    connected: Collection[Entrant] = ()
    awaiting_turns: Collection[Entrant] = ()


def hand_in(t: Tournament, bots: Mapping[Entrant, HandIn], verdicts: Verdicts) -> e.Events:
    """Each replaces its member's earlier one, which stands in for it unless it is accepted."""
    require_open(t, min(bot.at for bot in bots.values()))
    joined = tuple(event for who in bots for event in decisions.join(t, who))
    changed = {
        who: worth_keeping((bot, *t.handed_in.get(who, ())), verdicts)
        for who, bot in bots.items()
        if not any(map(bot.repeats, t.handed_in.get(who, ())[:1]))
    }
    return *joined, *((e.BotsHandedIn(changed),) if changed else ())


def take_back(t: Tournament, entrant: Entrant) -> e.Events:
    """The member stays entered, as one who has handed in nothing."""
    require_open(t)
    decisions.require_entrant(t, entrant)
    return (e.BotTakenBack(entrant),) if entrant in t.handed_in else ()


def require_open(t: Tournament, now: int | None = None) -> None:
    """Given the time, a start that only waits for verdicts counts as made."""
    decisions.require_not_over(t)
    if t.started or (now is not None and decisions.is_due(t, now)):
        raise decisions.TournamentStarted("The tournament has started, so its bots cannot change.")


def part_of(t: Tournament, entrant: Entrant, evidence: Evidence) -> Part:
    """How a member plays or, before the start, how it would if that were now."""
    if t.started:
        absent: Part = "left_out" if t.entries[entrant] == "left_out" else "remote"
        return "submission" if entrant in t.submissions else absent
    if best := best_of(t.handed_in.get(entrant, ()), evidence.verdicts):
        return "submission" if evidence.verdicts[best.submission] == "accepted" else "checking"
    return "remote" if _plays_remotely(t, entrant, evidence) else "left_out"


def start(t: Tournament, evidence: Evidence, now: int) -> e.Events:
    """If a bot is still being checked, the start falls due now, and waits for the verdict."""
    if t.status != "registering":
        return decisions.start(t)
    lineup, waits = _lineup(t, evidence)
    started = decisions.start(t, lineup)
    if not waits:
        return started
    return () if decisions.is_due(t, now) else (e.StartMoved(now),)


def start_if_due(t: Tournament, evidence: Evidence, now: int) -> e.Events:
    lineup, waits = _lineup(t, evidence)
    return () if waits else decisions.start_if_due(t, now, lineup)


def _lineup(t: Tournament, evidence: Evidence) -> tuple[decisions.Lineup, bool]:
    """The lineup if every check succeeds, and whether any is still to end."""
    parts = {who: part_of(t, who, evidence) for who in filter(is_player, t.active)}
    best = {who: best_of(t.handed_in.get(who, ()), evidence.verdicts) for who in parts}
    lineup = decisions.Lineup(
        {who: bot.submission for who, bot in best.items() if bot},
        tuple(who for who, part in parts.items() if part == "left_out"),
    )
    return lineup, "checking" in parts.values()


def _plays_remotely(t: Tournament, entrant: Entrant, evidence: Evidence) -> bool:
    """Of a member with no accepted bot. One remote player ends mirroring for everyone."""
    if t.enrolled.students_of(entrant):  # nobody signs in as a team
        return False
    if t.terms.uploads_only is not None:
        return not t.terms.uploads_only
    if not t.handed_in:
        return True
    if entrant in t.handed_in:
        return False
    # Whoever joined has said that they will play. A student may only have tried to upload.
    return entrant in (evidence.awaiting_turns if t.enrolled.has(entrant) else evidence.connected)

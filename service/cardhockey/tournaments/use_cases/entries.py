"""The bots that a tournament's members hand in, and the start, which depends on them."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from cardhockey.accounts.rules.players import Caller
from cardhockey.accounts.use_cases import presence
from cardhockey.contests.rules.hand_ins import HandIn, Verdict
from cardhockey.contests.rules.members import entrant_named
from cardhockey.contests.use_cases import hand_ins
from cardhockey.ids import Entrant, is_player
from cardhockey.service import Service
from cardhockey.tournaments.rules import entries, registration
from cardhockey.tournaments.rules.entries import Evidence, Part
from cardhockey.tournaments.rules.events import Events
from cardhockey.tournaments.rules.state import Tournament
from cardhockey.tournaments.use_cases import changes


class Judged(NamedTuple):
    bot: HandIn
    verdict: Verdict
    problem: str | None
    by: Entrant  # who handed it in


class Entry(NamedTuple):
    """`playing` is the bot that plays or, before the start, the latest that is accepted."""

    part: Part
    playing: Judged | None
    latest: Judged | None


def take_back(service: Service, caller: Caller, tournament_id: str, named: str) -> None:
    """The staff may do it while the start waits too, in case a check never ends."""

    def decide(t: Tournament) -> Events:
        entrant = entrant_named(t.entries, named, caller.player)
        if entrant != f"player:{caller.player}":
            t.staff.require(caller.player)
        if not t.staff.has(caller.player):
            entries.require_open(t, service.now())
        return entries.take_back(t, entrant)

    changes.change(service, caller, tournament_id, decide)


def entries_of(service: Service, t: Tournament, members: Sequence[Entrant]) -> dict[Entrant, Entry]:
    evidence = _evidence(service, t, members)
    verdicts = evidence.verdicts
    problems = hand_ins.problems_of(service, verdicts)

    def judged(member: Entrant, bot: HandIn | None) -> Judged | None:
        if bot is None:
            return None
        by = bot.sender(member, t.organiser)
        return Judged(bot, verdicts[bot.submission], problems.get(bot.submission), by)

    def entry(who: Entrant) -> Entry:
        bots = t.handed_in.get(who, ())
        accepted = (each for each in bots if verdicts[each.submission] == "accepted")
        playing = t.bot_played_for(who) if t.started else next(accepted, None)
        latest = next(iter(bots), None)
        return Entry(entries.part_of(t, who, evidence), judged(who, playing), judged(who, latest))

    return {who: entry(who) for who in members}


def start(service: Service, t: Tournament) -> Events:
    return entries.start(t, _evidence(service, t, t.active), service.now())


def start_if_due(service: Service, t: Tournament) -> tuple[Events, int | None]:
    """The start, or else its time. If it waits for a check, the verdict has it looked at again."""
    now = service.now()
    if not registration.is_due(t, now):
        return (), t.terms.starts_at
    return entries.start_if_due(t, _evidence(service, t, t.active), now), None


def _evidence(service: Service, t: Tournament, entrants: Sequence[Entrant]) -> Evidence:
    verdicts = hand_ins.verdicts_on(service, _submissions_of(t, entrants), t.terms.ruleset)
    if t.started or not t.handed_in:
        return Evidence(verdicts)
    # An invitation is no leave to watch a player.
    watched = [who for who in entrants if is_player(who) and t.entries[who] == "entered"]
    connected = presence.connected(service, watched)
    return Evidence(verdicts, connected, presence.awaiting_turns(service, watched))


def _submissions_of(t: Tournament, entrants: Iterable[Entrant]) -> set[str]:
    return {bot.submission for who in entrants for bot in t.handed_in.get(who, ())}

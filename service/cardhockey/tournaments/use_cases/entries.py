"""The bots that a tournament's members hand in, and the start, which depends on them."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from cardhockey.accounts.rules.players import Caller
from cardhockey.accounts.use_cases import presence
from cardhockey.contests.rules.hand_ins import HandIn, Verdict
from cardhockey.contests.rules.members import Entrant, is_player
from cardhockey.contests.use_cases import enrolment, folders, hand_ins
from cardhockey.service import Service
from cardhockey.submissions.use_cases import access
from cardhockey.tournaments.rules import entries, registration
from cardhockey.tournaments.rules.entries import Evidence, Part
from cardhockey.tournaments.rules.events import Events
from cardhockey.tournaments.rules.state import Tournament
from cardhockey.tournaments.rules.stored import Stored
from cardhockey.tournaments.use_cases import changes

VERDICT_RECHECK_MS = 500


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


def hand_in(service: Service, caller: Caller, tournament_id: str, wish: str) -> Stored:
    """This accepts an invitation, or joins an open tournament, if need be."""
    t = service.tournaments.get(tournament_id).tournament
    submission = hand_ins.admit(service, caller.player, wish, t.terms.ruleset)
    bot = HandIn(submission.id, submission.sha256, service.now())
    return _record(service, caller, tournament_id, {f"player:{caller.player}": bot})


def upload_folder(
    service: Service,
    caller: Caller,
    tournament_id: str,
    content: bytes,
    *,
    preview: bool,
    replace: bool,
) -> tuple[Stored, folders.Delivery]:
    """The organiser hands in a zip of bots, for the members of the tournament's rosters."""
    stored = service.tournaments.get(tournament_id)
    t, roll = stored.tournament, enrolment.roll_of(service, stored)
    changes.require_organiser(t, caller)
    entries.require_open(t, service.now())
    verdicts = hand_ins.verdicts_on(service, _submissions_of(t, t.entries), t.terms.ruleset)
    spared = () if replace else {who for who in t.entries if entries.has_own(t, who, verdicts)}
    sent = folders.upload(service, t.organiser, roll, t.terms, content, spared, preview=preview)
    if sent.bots:
        stored = _record(service, caller, tournament_id, sent.bots, replace=replace)
    return stored, sent


def take_back(service: Service, caller: Caller, tournament_id: str, entrant: Entrant) -> None:
    """The organiser may do it while the start waits too, in case a check never ends."""

    def decide(t: Tournament) -> Events:
        if entrant != f"player:{caller.player}":
            changes.require_organiser(t, caller)
        if caller.player != t.organiser:
            entries.require_open(t, service.now())
        return entries.take_back(t, entrant)

    changes.change(service, caller, tournament_id, decide)


def listed(service: Service, viewer: str, t: Tournament) -> dict[Entrant, Entry]:
    """Every member's entry for the organiser, and for anyone else only their own."""
    shown = [who for who in t.entries if viewer == t.organiser or who == f"player:{viewer}"]
    return entries_of(service, t, list(filter(is_player, shown)))


def entries_of(service: Service, t: Tournament, members: Sequence[Entrant]) -> dict[Entrant, Entry]:
    evidence = _evidence(service, t, members)
    verdicts = evidence.verdicts
    problems = hand_ins.problems_of(service, verdicts)

    def judged(member: Entrant, bot: HandIn | None) -> Judged | None:
        if bot is None:
            return None
        by = f"player:{t.organiser}" if bot.by_organiser else member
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
    """The start or, if it cannot be made yet, when to look again."""
    now = service.now()
    if not registration.is_due(t, now):
        return (), t.terms.starts_at
    decided = entries.start_if_due(t, _evidence(service, t, t.active), now)
    return decided, None if decided else now + VERDICT_RECHECK_MS


def _record(
    service: Service,
    caller: Caller,
    tournament_id: str,
    bots: Mapping[Entrant, HandIn],
    *,
    replace: bool = False,
) -> Stored:
    def decide(t: Tournament) -> Events:
        ids = {bot.submission for bot in bots.values()} | _submissions_of(t, bots)
        verdicts = hand_ins.verdicts_on(service, ids, t.terms.ruleset)
        decided = entries.hand_in(t, bots, verdicts, replace=replace)
        # Before the append, so that no crash leaves a bot that its organiser cannot read.
        for bot in bots.values():
            access.share_source(service, bot.submission, t.organiser)
        return decided

    return changes.change(service, caller, tournament_id, decide)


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

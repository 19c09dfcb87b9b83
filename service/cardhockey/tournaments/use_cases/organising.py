"""What organisers and entrants ask of a tournament, and its start, which waits for verdicts."""

from collections.abc import Sequence
from dataclasses import replace

from cardhockey.accounts.rules.players import Caller
from cardhockey.accounts.use_cases import presence
from cardhockey.bots.house import HOUSE_BOTS
from cardhockey.commits import Change
from cardhockey.config import DAY_MS
from cardhockey.contests.rules.members import entrant_named
from cardhockey.contests.use_cases import enrolment, hand_ins
from cardhockey.contests.use_cases.members import known_entrants
from cardhockey.contests.use_cases.placing import new_members
from cardhockey.contests.use_cases.terms import charge_for_new, checked
from cardhockey.engine.refusals import Invalid
from cardhockey.ids import Entrant, is_player, new_id, submission_of
from cardhockey.matches.use_cases import bots
from cardhockey.matches.use_cases.creation import draw_seed
from cardhockey.service import Service
from cardhockey.submissions.use_cases.uploading import require_sandbox
from cardhockey.tournaments.rules import decisions, entries
from cardhockey.tournaments.rules.entries import Evidence
from cardhockey.tournaments.rules.events import Events
from cardhockey.tournaments.rules.evolution import fold
from cardhockey.tournaments.rules.state import Tournament
from cardhockey.tournaments.rules.terms import SELF, Terms
from cardhockey.tournaments.use_cases.changes import TOURNAMENT


def create(
    service: Service,
    caller: Caller,
    terms: Terms,
    entrants: Sequence[str],
    accounts_from: str | None = None,
) -> Tournament:
    def begin() -> Change[Tournament]:
        config = service.config
        if terms.seed is not None and len(terms.seed) > config.max_seed_length:
            raise Invalid("seed", f"give at most {config.max_seed_length} characters")
        if terms.uploads_only:
            require_sandbox(service, terms.ruleset)
        whole = replace(checked(service, TOURNAMENT, terms), partner=_partner(terms.partner))
        carried = enrolment.carry_over(service, caller.player, accounts_from, needed=True)
        decided = decisions.create(
            whole,
            known_entrants(service, caller.player, "entrants", entrants, terms.ruleset),
            caller.player,
            draw_seed(),
            decisions.Limits(config.max_tournament_entrants, config.max_tournament_matches),
            sum(each.entrant not in entrants for each in new_members(carried.students)),
        )
        charge_for_new(service, service.tournaments, caller.player)
        t = fold(decided)._replace(id=new_id())
        request = carried.after(service, TOURNAMENT, t, decided)
        return service.tournaments.commit(t.id, None, request, caller.claim)

    return service.tournaments.once(caller.claim, begin).state


def _partner(asked: str | None) -> str | None:
    """A hosted bot's faults would count against the entrant, so only a house bot will do."""
    choices = [SELF, *(f"bot:{bot}" for bot in HOUSE_BOTS)]
    if asked is not None and asked.lower() not in choices:
        raise Invalid("partner", f"choose one of {', '.join(choices)}")
    return asked and asked.lower()


def replay(
    service: Service,
    caller: Caller,
    tournament_id: str,
    entrant: str | None = None,
    turn_seconds: float | None = None,
    matches_at_once: int | None = None,
) -> Tournament:
    """One entrant's forfeits or everyone's, at a new pace if one is given."""

    def decide(t: Tournament) -> Events:
        whose = entrant and entrant_named(t.entries, entrant, caller.player)
        gone = [who for who in t.active if not _can_play(service, t, who)]
        reopened = decisions.replay_forfeits(t, whose, gone)
        return *reopened, *decisions.change_pace(t, turn_seconds, matches_at_once)

    t = TOURNAMENT.manage(service, caller, tournament_id, decide)
    service.presence.call_roll()
    return t


def missing_from_replay(service: Service, t: Tournament) -> list[Entrant]:
    """The remote entrants for whom replayed forfeits wait, which they do not do for ever."""
    if not t.replayed_at or service.now() >= t.replayed_at + service.config.idle_days * DAY_MS:
        return []
    return [who for who, seen in sightings_in(service, t).items() if not seen.connected]


def sightings_in(service: Service, t: Tournament) -> dict[Entrant, presence.Sighting]:
    """Anyone can invite anyone, so an invitation is no leave to watch a player."""
    remote = list(filter(t.is_remote, t.active))
    return presence.sightings(service, remote, t.created_at, t.replayed_at)


def _can_play(service: Service, t: Tournament, entrant: Entrant) -> bool:
    """Once a tournament is over, nothing keeps its accounts and bots from being deleted."""
    occupant = t.occupant_for(entrant)
    own_id = occupant.partition(":")[2]
    if is_player(occupant):
        return own_id in service.players.profiles([own_id])
    if submission := submission_of(occupant):
        return hand_ins.verdicts_on(service, [submission], t.terms.ruleset)[submission] != "deleted"
    return own_id in bots.bots(service)


def take_back(service: Service, caller: Caller, tournament_id: str, named: str) -> None:
    """The staff may do it while the start waits too, in case a check never ends."""

    def decide(t: Tournament) -> Events:
        entrant = TOURNAMENT.membership(service, t).named_within_reach(named, caller.player)
        if not t.staff.has(caller.player):
            entries.require_open(t, service.now())
        return entries.take_back(t, entrant)

    TOURNAMENT.change(service, caller, tournament_id, decide)


def start(service: Service, t: Tournament) -> Events:
    return entries.start(t, evidence_on(service, t, t.active), service.now())


def start_if_due(service: Service, t: Tournament) -> tuple[Events, int | None]:
    """The start, or else its time. If it waits for a check, the verdict has it looked at again."""
    now = service.now()
    if not decisions.is_due(t, now):
        return (), t.terms.starts_at
    return entries.start_if_due(t, evidence_on(service, t, t.active), now), None


def evidence_on(service: Service, t: Tournament, entrants: Sequence[Entrant]) -> Evidence:
    ids = {bot.submission for who in entrants for bot in t.handed_in.get(who, ())}
    verdicts = hand_ins.verdicts_on(service, ids, t.terms.ruleset)
    if t.started or not t.handed_in:
        return Evidence(verdicts)
    # An invitation is no leave to watch a player.
    watched = [who for who in entrants if is_player(who) and t.entries[who] == "entered"]
    connected = presence.connected(service, watched)
    return Evidence(verdicts, connected, presence.awaiting_turns(service, watched))

"""What organisers and entrants ask of a tournament."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from cardhockey.accounts.rules import players as accounts
from cardhockey.accounts.rules.players import Caller
from cardhockey.accounts.use_cases import limits
from cardhockey.accounts.use_cases import players as account_players
from cardhockey.bots.house import HOUSE_BOTS
from cardhockey.commits import Change
from cardhockey.contests.rules.members import Entrant, is_player
from cardhockey.contests.use_cases import enrolment, hand_ins
from cardhockey.contests.use_cases.accounts import Registrar
from cardhockey.engine.refusals import Invalid
from cardhockey.ids import new_id, submission_of
from cardhockey.matches.use_cases import bots
from cardhockey.matches.use_cases.creation import draw_seed
from cardhockey.service import Service
from cardhockey.store.repository import Request
from cardhockey.submissions.use_cases.uploading import budget, require_sandbox
from cardhockey.tournaments.rules import decisions, registration
from cardhockey.tournaments.rules.events import Events
from cardhockey.tournaments.rules.evolution import fold
from cardhockey.tournaments.rules.state import Tournament
from cardhockey.tournaments.rules.stored import Stored
from cardhockey.tournaments.rules.terms import SELF, Terms
from cardhockey.tournaments.use_cases import changes

MAX_NAME_LENGTH = 100
_CLOCK_SLACK_MS = 60_000


def create(
    service: Service,
    caller: Caller,
    terms: Terms,
    entrants: Sequence[str],
    accounts_from: str | None = None,
    own_token: str = "",
) -> Stored:
    """The organiser's `own_token` is needed with `accounts_from`, to replace deleted accounts."""

    def begin() -> Change[Stored]:
        config = service.config
        if terms.seed is not None and len(terms.seed) > config.max_seed_length:
            raise Invalid("seed", f"give at most {config.max_seed_length} characters")
        if terms.uploads_only:
            require_sandbox(service)
        check_to_come(service, "starts_at", terms.starts_at)
        name = accounts.clean_name(terms.name, MAX_NAME_LENGTH)
        id_ = new_id()
        carried = enrolment.carry_over(service, caller, id_, accounts_from) if accounts_from else []
        decided = registration.create(
            replace(_budgeted(service, terms), name=name, partner=_partner(terms.partner)),
            _known(service, caller, entrants, terms.ruleset),
            caller.player,
            draw_seed(),
            registration.Limits(config.max_tournament_entrants, config.max_tournament_matches),
            len({each.entrant or each.origin for each in carried} - set(entrants)),
        )
        _check_open_tournaments(service, caller)
        limits.spend(service, "new tournaments", caller.player, config.matches_per_hour)
        registrar = Registrar(service, caller.player, own_token)
        entered, writes = enrolment.enter(
            service, id_, fold(decided), registrar, carried, accounts_from
        )
        request = Request(decided + entered, caller.player, writes=writes)
        return service.tournaments.commit(id_, None, request, caller.claim)

    return service.tournaments.once(caller.claim, begin).state


def manage(
    service: Service, caller: Caller, tournament_id: str, decide: Callable[[Tournament], Events]
) -> Stored:
    """Carry out a decision that is the organiser's alone."""

    def as_organiser(t: Tournament) -> Events:
        changes.require_organiser(t, caller)
        return decide(t)

    return changes.change(service, caller, tournament_id, as_organiser)


def add(service: Service, caller: Caller, tournament_id: str, entrants: Sequence[str]) -> Stored:
    def decide(t: Tournament) -> Events:
        return registration.add(t, _known(service, caller, entrants, t.terms.ruleset))

    return manage(service, caller, tournament_id, decide)


def move_start(
    service: Service, caller: Caller, tournament_id: str, starts_at: int | None
) -> Stored:
    def decide(t: Tournament) -> Events:
        decided = registration.move_start(t, starts_at)
        check_to_come(service, "starts_at", starts_at)
        return decided

    return manage(service, caller, tournament_id, decide)


def join(service: Service, caller: Caller, tournament_id: str) -> Stored:
    entrant = f"player:{caller.player}"
    return changes.change(service, caller, tournament_id, lambda t: registration.join(t, entrant))


def withdraw(service: Service, caller: Caller, tournament_id: str, wish: str) -> Stored:
    def decide(t: Tournament) -> Events:
        entrant = entrant_in(t, wish, caller.player)
        if entrant != f"player:{caller.player}":
            changes.require_organiser(t, caller)
        return registration.withdraw(t, entrant)

    return changes.change(service, caller, tournament_id, decide)


def entrant_in(t: Tournament, wish: str, player: str | None) -> Entrant:
    """The entrant that a request means, whatever the case in which it names a bot."""
    if wish == "me":
        return f"player:{player}"
    return next((entrant for entrant in t.entries if entrant.lower() == wish.lower()), wish)


def check_to_come(service: Service, field: str, time: int | None) -> None:
    if time is not None and time < service.now() - _CLOCK_SLACK_MS:
        raise Invalid(field, "that time has passed. With no offset, a time is in UTC")


def _check_open_tournaments(service: Service, caller: Caller) -> None:
    held = service.tournaments.lists.size(f"open:{caller.player}")
    limits.check_room(service, "open tournaments", held, service.config.max_open_tournaments)


def _known(service: Service, caller: Caller, wishes: Sequence[str], ruleset: str) -> list[Entrant]:
    entrants = [f"player:{caller.player}" if wish == "me" else wish for wish in wishes]
    players = service.players.profiles(who.partition(":")[2] for who in filter(is_player, entrants))
    for place, entrant in enumerate(entrants):
        if not is_player(entrant):
            bot = bots.known_bot(service, entrant, f"entrants.{place}", caller.player, ruleset)
            entrants[place] = f"bot:{bot}"
        elif entrant.partition(":")[2] not in players:
            raise Invalid(f"entrants.{place}", "no player has that id")
    return entrants


def _budgeted(service: Service, terms: Terms) -> Terms:
    """The budget is written out, so that the matches repeat whatever the default becomes."""
    chosen = budget(service, terms.move_fuel, terms.memory_mb)
    return replace(terms, move_fuel=chosen.move_fuel, memory_mb=chosen.memory_mb)


def _partner(wish: str | None) -> str | None:
    """A hosted bot's faults would count against the entrant, so only a house bot will do."""
    choices = [SELF, *(f"bot:{bot}" for bot in HOUSE_BOTS)]
    if wish is not None and wish.lower() not in choices:
        raise Invalid("partner", f"choose one of {', '.join(choices)}")
    return wish and wish.lower()


def replay(
    service: Service,
    caller: Caller,
    tournament_id: str,
    entrant: str | None = None,
    turn_seconds: float | None = None,
    matches_at_once: int | None = None,
) -> Stored:
    """One entrant's forfeits or everyone's, at a new pace if one is given."""

    def decide(t: Tournament) -> Events:
        whose = entrant and entrant_in(t, entrant, caller.player)
        gone = [who for who in t.active if not _can_play(service, t, who)]
        reopened = decisions.replay_forfeits(t, whose, gone)
        return *reopened, *decisions.change_pace(t, turn_seconds, matches_at_once)

    return manage(service, caller, tournament_id, decide)


def _can_play(service: Service, t: Tournament, entrant: Entrant) -> bool:
    """Once a tournament is over, nothing keeps its accounts and bots from being deleted."""
    occupant = t.occupant_for(entrant)
    own_id = occupant.partition(":")[2]
    if is_player(occupant):
        return own_id in account_players.profiles(service, [own_id])
    if submission := submission_of(occupant):
        return hand_ins.verdicts_on(service, [submission], t.terms.ruleset)[submission] != "deleted"
    return own_id in bots.bots(service)

"""Entering a roster's members in a tournament."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from cardhockey.app import rosters
from cardhockey.app.rosters import Account, Placement, Registrar
from cardhockey.app.service import Service
from cardhockey.app.tournaments import changes
from cardhockey.engine.refusals import Invalid
from cardhockey.players import Caller
from cardhockey.refusals import NotFound
from cardhockey.rosters.reading import Member, Roster, read_roster
from cardhockey.rosters.rolls import Roll
from cardhockey.store.database import Write
from cardhockey.store.repository import Request
from cardhockey.tournaments import registration
from cardhockey.tournaments.events import Event, Events
from cardhockey.tournaments.state import Tournament
from cardhockey.tournaments.stored import Stored

_UNOPENED = "player:"  # an account that has no id yet


def read(
    service: Service,
    caller: Caller,
    tournament_id: str,
    file: bytes,
    accounts_from: str | None,
    **choices: Any,
) -> Roster:
    """The file's members. With no file, those of the event that the accounts come from."""
    stored = service.tournaments.get(tournament_id)
    changes.require_organiser(stored.tournament, caller)
    known = list(stored.tournament.labels.values())
    if accounts_from:
        source = _source(service, caller, accounts_from)
        if not file.strip():
            return rosters.everyone_in(service, source)
        known += source.labels.values()
    return read_roster(file, service.config.max_tournament_entrants, known=known, **choices)


def preview(
    service: Service,
    caller: Caller,
    tournament_id: str,
    members: Sequence[Member],
    accounts_from: str | None,
) -> list[Placement]:
    """What `enrol` would do, or the refusal that it would give."""
    return _place(service, caller, service.tournaments.get(tournament_id), members, accounts_from)


def enrol(
    service: Service,
    caller: Caller,
    tournament_id: str,
    members: Sequence[Member],
    accounts_from: str | None,
    own_token: str,
) -> tuple[list[Account], list[Placement]]:
    """The members' accounts, and what was done for each. A resend has nothing done."""
    registrar = Registrar(service, caller.player, own_token)
    placements: list[Placement] = []

    def plan(stored: Stored) -> Request[Event]:
        placements[:] = _place(service, caller, stored, members, accounts_from)
        decided, writes = enter(stored.tournament, registrar, placements, accounts_from)
        return Request(decided, caller.player, writes=writes)

    stored = service.tournaments.change(tournament_id, plan, caller.claim).state
    return registrar.accounts_in(roll_of(stored), members), placements


def enter(
    t: Tournament, registrar: Registrar, placements: Sequence[Placement], accounts_from: str | None
) -> tuple[Events, list[Write]]:
    """The events that enter these members, and the commands that open their new accounts."""
    labels, origins, writes = registrar.draft(placements)
    decided = registration.enrol(t, labels, accounts_from, origins) if labels else ()
    registrar.charge(placements)
    return decided, writes


def carry_over(
    service: Service, caller: Caller, tournament_id: str, accounts_from: str
) -> list[Placement]:
    """Everyone of an earlier event, for a tournament that is being created."""
    source = _source(service, caller, accounts_from)
    members = rosters.everyone_in(service, source).members
    return rosters.place(service, Roll(tournament_id), [source], members)


def _place(
    service: Service,
    caller: Caller,
    stored: Stored,
    members: Sequence[Member],
    accounts_from: str | None,
) -> list[Placement]:
    def own_roll(event: str) -> Roll | None:
        with suppress(Invalid):  # it has been deleted since
            return _source(service, caller, event)
        return None

    changes.require_organiser(stored.tournament, caller)
    roll = roll_of(stored)
    events = [*filter(None, [accounts_from]), *roll.accounts_from]
    placements = rosters.place(service, roll, rosters.lineage(events, own_roll), members)
    if entering := [each for each in placements if each.enters]:
        entrants = [each.entrant or _UNOPENED for each in entering]
        registration.require_places(stored.tournament, entrants)
    return placements


def _source(service: Service, caller: Caller, event: str) -> Roll:
    try:
        stored = service.tournaments.get(event)
    except NotFound:
        raise Invalid("accounts_from", "no event has that id. It may have been deleted") from None
    if stored.tournament.organiser != caller.player:
        raise changes.NotTheOrganiser("accounts_from must name an event that you organise.")
    return roll_of(stored)


def roll_of(stored: Stored) -> Roll:
    t = stored.tournament
    barred = {entrant for entrant, status in t.entries.items() if status == "withdrawn"}
    return Roll(stored.id, t.labels, t.origins, t.accounts_from, {*t.active, *t.left_out}, barred)

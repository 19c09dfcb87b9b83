"""Entering a roster's members in a tournament or a ladder."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from contextlib import suppress
from typing import Any, Generic, TypeVar

from cardhockey.app import rosters
from cardhockey.app.ladders.changes import with_verdicts
from cardhockey.app.rosters import Account, Intake, Placement, Registrar
from cardhockey.app.service import Service
from cardhockey.app.tournaments.changes import NotTheOrganiser
from cardhockey.commits import Folded
from cardhockey.engine.refusals import Invalid
from cardhockey.ladders import decisions
from cardhockey.ladders.events import Event as LadderEvent
from cardhockey.ladders.state import Ladder
from cardhockey.players import Caller
from cardhockey.rosters.reading import Member, Roster, read_roster
from cardhockey.rosters.rolls import Roll
from cardhockey.store.database import Write
from cardhockey.store.repository import Repository, Request
from cardhockey.tournaments import registration
from cardhockey.tournaments.events import Event, Events
from cardhockey.tournaments.state import Tournament
from cardhockey.tournaments.stored import Stored
from cardhockey.tournaments.terms import Entrant

S = TypeVar("S", bound=Folded)
E = TypeVar("E")

_UNOPENED = "player:"  # an account that has no id yet


class Enrolment(ABC, Generic[S, E]):
    """One request's roster for one event. A subclass says what is particular to its kind."""

    def __init__(
        self, service: Service, caller: Caller, event_id: str, accounts_from: str | None = None
    ) -> None:
        self._service = service
        self._caller = caller
        self._id = event_id
        self._accounts_from = accounts_from

    @property
    @abstractmethod
    def repository(self) -> Repository[S, E, E]: ...

    @abstractmethod
    def organiser_of(self, state: S) -> str: ...

    @abstractmethod
    def roll_of(self, state: S) -> Roll: ...

    @abstractmethod
    def require_places(self, state: S, entrants: Sequence[Entrant]) -> None: ...

    @abstractmethod
    def decide(self, state: S, intake: Intake) -> Sequence[E]: ...

    def read(self, file: bytes, **choices: Any) -> Roster:
        """The file's members. With no file, those of the event that the accounts come from."""
        service, roll = self._service, self.own_roll(self.repository.get(self._id))
        known = list(roll.labels.values())
        if self._accounts_from:
            source = _source(service, self._caller, self._accounts_from)
            if not file.strip():
                return rosters.everyone_in(service, source)
            known += source.labels.values()
        return read_roster(file, service.config.max_tournament_entrants, known=known, **choices)

    def preview(self, members: Sequence[Member]) -> list[Placement]:
        """What `enrol` would do, or the refusal that it would give."""
        return self._place(self.repository.get(self._id), members)

    def enrol(
        self, members: Sequence[Member], own_token: str
    ) -> tuple[list[Account], list[Placement]]:
        """The members' accounts, and what was done for each. A resend has nothing done."""
        registrar = Registrar(self._service, self._caller.player, own_token)
        placements: list[Placement] = []

        def plan(state: S) -> Request[E]:
            placements[:] = self._place(state, members)
            intake = registrar.draft(placements)
            decided = self.decide(state, intake) if intake.labels else ()
            registrar.charge(placements)
            return Request(decided, self._caller.player, writes=intake.writes)

        state = self.repository.change(self._id, plan, self._caller.claim).state
        return registrar.accounts_in(self.roll_of(state), members), placements

    def accounts(self, own_token: str) -> list[Account]:
        """Of everyone from its rosters who is still entered. Nothing is changed."""
        roll = self.own_roll(self.repository.get(self._id))
        holders = roll.holders().values()
        members = [Member(each.label, None) for each in holders if each.entrant in roll.entered]
        return Registrar(self._service, self._caller.player, own_token).accounts_in(roll, members)

    def own_roll(self, state: S) -> Roll:
        if self.organiser_of(state) != self._caller.player:
            kind = self.repository.kind
            raise NotTheOrganiser(f"Only its organiser manages a {kind}. Send their token.")
        return self.roll_of(state)

    def _place(self, state: S, members: Sequence[Member]) -> list[Placement]:
        def earlier_roll(event: str) -> Roll | None:
            with suppress(Invalid):  # it has been deleted since
                return _source(self._service, self._caller, event)
            return None

        roll = self.own_roll(state)
        events = [*filter(None, [self._accounts_from]), *roll.accounts_from]
        earlier = rosters.lineage(events, earlier_roll)
        placements = rosters.place(self._service, roll, earlier, members)
        if entering := [each for each in placements if each.enters]:
            self.require_places(state, [each.entrant or _UNOPENED for each in entering])
        return placements


class InTournament(Enrolment[Stored, Event]):
    @property
    def repository(self) -> Repository[Stored, Event, Event]:
        return self._service.tournaments

    def organiser_of(self, state: Stored) -> str:
        return state.tournament.organiser

    def roll_of(self, state: Stored) -> Roll:
        return roll_of(state)

    def require_places(self, state: Stored, entrants: Sequence[Entrant]) -> None:
        registration.require_places(state.tournament, entrants)

    def decide(self, state: Stored, intake: Intake) -> Events:
        t, (labels, origins, _) = state.tournament, intake
        return registration.enrol(t, labels, self._accounts_from, origins)


class OnLadder(Enrolment[Ladder, LadderEvent]):
    @property
    def repository(self) -> Repository[Ladder, LadderEvent, LadderEvent]:
        return self._service.ladders

    def organiser_of(self, state: Ladder) -> str:
        return state.organiser

    def roll_of(self, state: Ladder) -> Roll:
        return ladder_roll(state)

    def require_places(self, state: Ladder, entrants: Sequence[Entrant]) -> None:
        decisions.require_places(state, entrants)

    def decide(self, state: Ladder, intake: Intake) -> Sequence[LadderEvent]:
        decided = decisions.enrol(state, intake.labels, self._accounts_from, intake.origins)
        return with_verdicts(self._service, state, decided)


def carry_over(
    service: Service, caller: Caller, tournament_id: str, accounts_from: str
) -> list[Placement]:
    """Everyone of an earlier event, for a tournament that is being created."""
    source = _source(service, caller, accounts_from)
    members = rosters.everyone_in(service, source).members
    return rosters.place(service, Roll(tournament_id), [source], members)


def enter(
    t: Tournament, registrar: Registrar, placements: Sequence[Placement], accounts_from: str | None
) -> tuple[Events, list[Write]]:
    """The events that enter those who were carried over, and the commands that open accounts."""
    labels, origins, writes = registrar.draft(placements)
    decided = registration.enrol(t, labels, accounts_from, origins) if labels else ()
    registrar.charge(placements)
    return decided, writes


def roll_of(stored: Stored) -> Roll:
    t = stored.tournament
    barred = {entrant for entrant, status in t.entries.items() if status == "withdrawn"}
    return Roll(stored.id, t.labels, t.origins, t.accounts_from, {*t.active, *t.left_out}, barred)


def ladder_roll(ladder: Ladder) -> Roll:
    entered = {who for who, member in ladder.members.items() if member.status == "entered"}
    return Roll(ladder.id, ladder.labels, ladder.origins, ladder.accounts_from, entered)


def _source(service: Service, caller: Caller, event: str) -> Roll:
    if (stored := service.tournaments.load(event)) and not stored.tournament.deleted:
        organiser, roll = stored.tournament.organiser, roll_of(stored)
    elif (ladder := service.ladders.load(event)) and not ladder.deleted:
        organiser, roll = ladder.organiser, ladder_roll(ladder)
    else:
        raise Invalid("accounts_from", "no event has that id. It may have been deleted")
    if organiser != caller.player:
        raise NotTheOrganiser("accounts_from must name an event that you organise.")
    return roll

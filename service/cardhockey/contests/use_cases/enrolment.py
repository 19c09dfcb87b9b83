"""Entering a roster's members in a tournament or a ladder."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from contextlib import suppress
from typing import Any, Generic, TypeVar

from cardhockey.accounts.rules.players import Caller
from cardhockey.commits import Folded
from cardhockey.contests.rules.members import Entrant, Records
from cardhockey.contests.rules.membership import Membership
from cardhockey.contests.rules.refusals import NotTheOrganiser
from cardhockey.contests.rules.rosters.reading import Member, Roster, read_roster
from cardhockey.contests.use_cases import accounts
from cardhockey.contests.use_cases.accounts import Account, Intake, Placement, Registrar
from cardhockey.engine.refusals import Invalid
from cardhockey.ladders.rules import decisions
from cardhockey.ladders.rules.events import Event as LadderEvent
from cardhockey.ladders.rules.state import Ladder
from cardhockey.ladders.use_cases.changes import with_verdicts
from cardhockey.service import Service
from cardhockey.store.database import Write
from cardhockey.store.repository import Repository, Request
from cardhockey.tournaments.rules import registration
from cardhockey.tournaments.rules.events import Event, Events
from cardhockey.tournaments.rules.state import Tournament
from cardhockey.tournaments.rules.stored import Stored
from cardhockey.tournaments.use_cases.changes import require_no_ladder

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
    def roll_of(self, state: S) -> Membership: ...

    @abstractmethod
    def require_places(self, state: S, entrants: Sequence[Entrant]) -> None: ...

    @abstractmethod
    def decide(self, state: S, intake: Intake) -> Sequence[E]: ...

    @abstractmethod
    def let_go(self, state: S, member: Entrant) -> Sequence[E]:
        """The events after which the contest needs nothing of this member's."""

    def read(self, file: bytes, **choices: Any) -> Roster:
        """The file's members. With no file, those of the contest that the accounts come from."""
        service, rolls = self._service, [self.own_roll(self.repository.get(self._id))]
        if self._accounts_from:
            rolls.append(_source(service, self._caller, self._accounts_from))
            if not file.strip():
                return accounts.everyone_in(service, rolls[-1])
        known = [label for roll in rolls for label in roll.labels.values()]
        most, naming = service.config.max_tournament_entrants, accounts.naming_of(service, rolls)
        roster = read_roster(file, most, known=known, naming=naming, **choices)
        return roster if roster.naming is not None else roster._replace(naming=naming)

    def preview(self, members: Sequence[Member]) -> list[Placement]:
        """What `enrol` would do, or the refusal that it would give."""
        return self._place(self.repository.get(self._id), members)

    def enrol(self, roster: Roster, own_token: str) -> tuple[list[Account], list[Placement]]:
        """The members' accounts, and what was done for each. A resend has nothing done."""
        service, placements = self._service, list[Placement]()
        registrar = Registrar(service, self._caller.player, own_token)

        def plan(state: S) -> Request[E]:
            placements[:] = self._place(state, roster.members)
            intake = registrar.draft(placements)
            decided = self.decide(state, intake) if intake.records else ()
            registrar.charge(placements)
            noted = service.records.writing(self._id, Records(intake.records, roster.naming))
            return Request(decided, self._caller.player, writes=intake.writes + noted)

        state = self.repository.change(self._id, plan, self._caller.claim).state
        self._note_real_names(self.roll_of(state), placements)
        return registrar.accounts_in(self.roll_of(state), roster.members), placements

    def accounts(self, own_token: str) -> list[Account]:
        """Of everyone from its rosters who is still entered. Nothing is changed."""
        roll = self.own_roll(self.repository.get(self._id))
        holders = roll.holders().values()
        members = [Member(each.label, None) for each in holders if each.entrant in roll.entered]
        return Registrar(self._service, self._caller.player, own_token).accounts_in(roll, members)

    def own_roll(self, state: S) -> Membership:
        if (roll := self.roll_of(state)).organiser != self._caller.player:
            kind = self.repository.kind
            raise NotTheOrganiser(f"Only its organiser manages a {kind}. Send their token.")
        return roll

    def staff_roll(self) -> Membership:
        state = self.repository.get(self._id)
        roll = self.roll_of(state)
        return roll if self._caller.player in roll.assistants else self.own_roll(state)

    def release(self, member: Entrant) -> None:
        self.repository.change(
            self._id, lambda state: Request(self.let_go(state, member), self._caller.player)
        )

    def _place(self, state: S, members: Sequence[Member]) -> list[Placement]:
        def earlier_roll(contest: str) -> Membership | None:
            with suppress(Invalid):  # it has been deleted since
                return _source(self._service, self._caller, contest)
            return None

        roll = self.own_roll(state)
        contests = [*filter(None, [self._accounts_from]), *roll.enrolled.accounts_from]
        earlier = accounts.lineage(contests, earlier_roll)
        placements = accounts.place(self._service, roll, earlier, members)
        if entering := [each for each in placements if each.enters]:
            self.require_places(state, [each.entrant or _UNOPENED for each in entering])
        return placements

    def _note_real_names(self, roll: Membership, placements: Sequence[Placement]) -> None:
        """A list that is sent again corrects the names of those who are in already."""
        amended = False
        for each in placements:
            old = roll.records.of.get(each.entrant or "")
            if each.entrant and (old is None or old.real_name != each.member.real_name):
                new = old._replace(real_name=each.member.real_name) if old else each.record
                amended |= self._service.records.amend(roll.contest, each.entrant, old, new)
        if amended:
            self._service.players.announce()


class InTournament(Enrolment[Stored, Event]):
    @property
    def repository(self) -> Repository[Stored, Event, Event]:
        return self._service.tournaments

    def roll_of(self, state: Stored) -> Membership:
        return roll_of(self._service, state)

    def staff_roll(self) -> Membership:
        roll = super().staff_roll()
        require_no_ladder(self._service, self.repository.get(self._id))
        return roll

    def require_places(self, state: Stored, entrants: Sequence[Entrant]) -> None:
        registration.require_places(state.tournament, entrants)

    def decide(self, state: Stored, intake: Intake) -> Events:
        return registration.enrol(state.tournament, intake.origins, self._accounts_from)

    def let_go(self, state: Stored, member: Entrant) -> Events:
        t = state.tournament
        return registration.withdraw(t, member) if member in t.entries and not t.over else ()


class OnLadder(Enrolment[Ladder, LadderEvent]):
    @property
    def repository(self) -> Repository[Ladder, LadderEvent, LadderEvent]:
        return self._service.ladders

    def roll_of(self, state: Ladder) -> Membership:
        return ladder_roll(self._service, state)

    def require_places(self, state: Ladder, entrants: Sequence[Entrant]) -> None:
        decisions.require_places(state, entrants)

    def decide(self, state: Ladder, intake: Intake) -> Sequence[LadderEvent]:
        decided = decisions.enrol(state, intake.origins, self._accounts_from)
        return with_verdicts(self._service, state, decided)

    def let_go(self, state: Ladder, member: Entrant) -> Sequence[LadderEvent]:
        final = self._service.tournaments.load(state.final or "")
        over = bool(state.closed_at) and (final is None or final.tournament.over)
        return decisions.erase(state, member, final_is_over=over)


def carry_over(
    service: Service, caller: Caller, tournament_id: str, accounts_from: str
) -> list[Placement]:
    """Everyone of an earlier contest, for a tournament that is being created."""
    source = _source(service, caller, accounts_from)
    members = accounts.everyone_in(service, source).members
    return accounts.place(service, Membership(tournament_id, caller.player), [source], members)


def enter(
    service: Service,
    tournament_id: str,
    t: Tournament,
    registrar: Registrar,
    placements: Sequence[Placement],
    accounts_from: str | None,
) -> tuple[Events, list[Write]]:
    """The events that enter those who were carried over, and the writes that go with them."""
    records, origins, writes = registrar.draft(placements)
    decided = registration.enrol(t, origins, accounts_from) if records else ()
    registrar.charge(placements)
    naming = service.records.read(accounts_from).naming if accounts_from else None
    return decided, writes + service.records.writing(tournament_id, Records(records, naming))


def roll_of(service: Service, stored: Stored) -> Membership:
    t, records = stored.tournament, service.tournaments.records(stored)
    entered = {*t.active, *t.left_out}
    return Membership(
        stored.records_id, t.organiser, (), t.entries, t.enrolled, records, entered, {*t.withdrawn}
    )


def ladder_roll(service: Service, ladder: Ladder) -> Membership:
    entered = {who for who, member in ladder.members.items() if member.status == "entered"}
    staff, records = (ladder.organiser, ladder.assistants), service.ladders.records(ladder)
    return Membership(ladder.id, *staff, ladder.members, ladder.enrolled, records, entered)


def find_roll(service: Service, contest: str) -> Membership | None:
    if (stored := service.tournaments.load(contest)) and not stored.tournament.deleted:
        return roll_of(service, stored)
    if (ladder := service.ladders.load(contest)) and not ladder.deleted:
        return ladder_roll(service, ladder)
    return None


def _source(service: Service, caller: Caller, contest: str) -> Membership:
    if (roll := find_roll(service, contest)) is None:
        raise Invalid("accounts_from", "no event has that id. It may have been deleted")
    if roll.organiser != caller.player:
        raise NotTheOrganiser("accounts_from must name an event that you organise.")
    return roll

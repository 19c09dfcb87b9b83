"""Entering a roster's students in a contest."""

from collections.abc import Sequence
from typing import Any, Generic

from cardhockey.accounts.rules.players import Caller
from cardhockey.contests.rules.members import Records, Staff
from cardhockey.contests.rules.membership import Membership
from cardhockey.contests.rules.refusals import NotTheOrganiser
from cardhockey.contests.rules.rosters.reading import Member, Roster, read_roster
from cardhockey.contests.use_cases import registrar
from cardhockey.contests.use_cases.kinds import Kind, membership_in
from cardhockey.contests.use_cases.registrar import Account, Placement, Registrar
from cardhockey.engine.refusals import Invalid
from cardhockey.ids import new_id
from cardhockey.service import Service
from cardhockey.store.repository import E, Request, S

_UNOPENED = "player:"  # an account that has no id yet


class Enrolment(Generic[S, E]):
    """One request's roster for one contest."""

    def __init__(
        self,
        service: Service,
        kind: Kind[S, E],
        caller: Caller,
        contest_id: str,
        accounts_from: str | None = None,
    ) -> None:
        self._service = service
        self._kind = kind
        self._store = kind.store(service)
        self._caller = caller
        self._id = contest_id
        self._accounts_from = accounts_from

    def read(self, file: bytes, **choices: Any) -> Roster:
        """The file's members. With no file, those of the contest that the accounts come from."""
        service, classes = self._service, [self._own(self._store.get(self._id))]
        if self._accounts_from:
            classes.append(_source(service, self._caller, self._accounts_from))
            if not file.strip():
                return registrar.everyone_in(service, classes[-1])
        known = [label for each in classes for label in each.labels.values()]
        most, naming = service.config.max_tournament_entrants, registrar.naming_of(service, classes)
        roster = read_roster(file, most, known=known, naming=naming, **choices)
        return roster if roster.naming is not None else roster._replace(naming=naming)

    def preview(self, members: Sequence[Member]) -> list[Placement]:
        """What `enrol` would do, or the refusal that it would give."""
        return self._place(self._store.get(self._id), members)

    def enrol(self, roster: Roster, own_token: str) -> tuple[S, list[Account], list[Placement]]:
        """The members' accounts, and what was done for each. A resend has nothing done."""
        service, kind, placements = self._service, self._kind, list[Placement]()
        opener = Registrar(service, self._caller.player, own_token)

        def plan(state: S) -> Request[E]:
            placements[:] = self._place(state, roster.members)
            records, origins, writes = opener.draft(placements)
            decided = kind.enrol(state, origins, self._accounts_from) if records else ()
            decided = kind.complete(service, state, decided)
            opener.charge(placements)
            writes += service.records.writing(self._id, Records(records, roster.naming))
            return Request(decided, self._caller.player, writes=writes)

        state = self._store.change(self._id, plan, self._caller.claim).state
        own = self._own(state)
        if roster.naming not in (None, own.records.naming):  # if nobody entered, nothing is stored
            service.db.write(service.records.writing(self._id, Records(naming=roster.naming)))
        self._note_real_names(own, placements)
        return state, opener.accounts_in(self._own(state), roster.members), placements

    def accounts(self, own_token: str) -> tuple[S, list[Account]]:
        """Of everyone from its rosters who is still entered. Nothing is changed."""
        own = self._own(state := self._store.get(self._id))
        members = [
            Member(it.label, None) for it in own.holders().values() if it.entrant in own.entered
        ]
        return state, Registrar(self._service, self._caller.player, own_token).accounts_in(
            own, members
        )

    def _own(self, state: S) -> Membership:
        self._kind.staff(self._service, state).require_organiser(self._caller.player)
        return self._kind.membership(self._service, state)

    def _place(self, state: S, members: Sequence[Member]) -> list[Placement]:
        service, own = self._service, self._own(state)
        contests = [*filter(None, [self._accounts_from]), *own.enrolled.accounts_from]
        earlier = registrar.lineage(contests, lambda id_: _organised(service, self._caller, id_))
        placements = registrar.place(service, own, earlier, members)
        if entering := [each for each in placements if each.enters]:
            self._kind.require_places(state, [each.entrant or _UNOPENED for each in entering])
        return placements

    def _note_real_names(self, own: Membership, placements: Sequence[Placement]) -> None:
        """A list that is sent again corrects the names of those who are in already."""
        amended = False
        for each in placements:
            old = own.records.of.get(each.entrant or "")
            if each.entrant and (old is None or old.real_name != each.member.real_name):
                new = old._replace(real_name=each.member.real_name) if old else each.record
                amended |= self._service.records.amend(own.contest, each.entrant, old, new)
        if amended:
            self._service.players.announce()


def carry_over(
    service: Service, caller: Caller, contest_id: str, accounts_from: str
) -> tuple[list[Placement], str | None]:
    """Everyone of an earlier contest, for one that is being created, and how they are named."""
    source, new = (
        _source(service, caller, accounts_from),
        Membership(contest_id, Staff(caller.player), new_id()),
    )
    members = registrar.everyone_in(service, source).members
    return registrar.place(service, new, [source], members), source.records.naming


def _source(service: Service, caller: Caller, contest_id: str) -> Membership:
    if (found := _organised(service, caller, contest_id)) is None:
        raise Invalid("accounts_from", "no contest has that id. It may have been deleted")
    return found


def _organised(service: Service, caller: Caller, contest_id: str) -> Membership | None:
    found = membership_in(service, contest_id)
    if found and found.staff.organiser != caller.player:
        raise NotTheOrganiser("accounts_from must name a contest that you organise.")
    return found

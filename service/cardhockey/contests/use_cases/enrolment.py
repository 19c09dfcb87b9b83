"""Entering a roster's students in a contest of any kind, and opening their accounts."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Any, Generic, NamedTuple

from cardhockey.accounts.rules.players import Caller, clean_name
from cardhockey.accounts.use_cases import limits, players, tokens
from cardhockey.contests.rules.members import FromRoster, Membership, Records, Staff
from cardhockey.contests.rules.refusals import NotAnEntrant, NotTheOrganiser
from cardhockey.contests.rules.rosters.numbers import with_known_labels
from cardhockey.contests.rules.rosters.reading import Member, Roster, read_roster
from cardhockey.contests.rules.rosters.values import MAX_LABEL_LENGTH
from cardhockey.contests.rules.state import S
from cardhockey.contests.use_cases import workbooks
from cardhockey.contests.use_cases.kinds import Kind, membership_in
from cardhockey.contests.use_cases.placing import (
    Placement,
    everyone_in,
    naming_of,
    new_members,
    place,
    with_teams,
)
from cardhockey.engine.refusals import Invalid
from cardhockey.ids import Entrant, new_id
from cardhockey.offloading import offload
from cardhockey.refusals import KeyReused
from cardhockey.service import Service
from cardhockey.store.repository import E, Request

MOST_EARLIER_CONTESTS = 50  # how far back a label is looked for
_UNOPENED = "player:"  # an account that has no id yet


class Account(NamedTuple):
    entrant: Entrant
    label: str
    real_name: str | None
    token: str | None  # None unless this request opened it
    member: Entrant  # their team, or else they themselves
    team: str | None


class Registrar:
    """Opens the accounts of one request, and charges for them once however often it is tried."""

    def __init__(self, service: Service, player: str) -> None:
        self._service = service
        self._player = player
        self._paid = 0
        self.tokens: dict[Entrant, str] = {}  # of the new accounts

    def request(
        self,
        kind: Kind[S, E],
        state: S,
        own: Membership,
        students: Sequence[Placement],
        roster: Roster,
        accounts_from: str | None,
    ) -> Request[E]:
        """What enters and moves these students. Whoever it leaves with no part is withdrawn."""
        service, placements, writes = self._service, with_teams(students), []
        ids = {each.member.key: each.entrant or "" for each in placements}
        for each in (each for each in placements if each.entrant is None):
            account, token, opening = players.draft_account(service, each.name, bot=True)
            ids[each.member.key] = f"player:{account['id']}"
            self.tokens[ids[each.member.key]] = token
            writes += opening
        changing = {ids[each.member.key]: each for each in placements if each.changes}
        teams = {
            who: ids[each.team.member.key] if each.team else None
            for who, each in changing.items()
            if each.team or who in own.enrolled.teams
        }
        emptied = {*own.enrolled.teams.values()} - {*{**own.enrolled.teams, **teams}.values()}
        teamed = {who for who, team in teams.items() if team and who not in own.enrolled.teams}
        idle = [who for who in own.members if who in teamed or who in emptied]
        by, now = own.staff.organiser, service.now()
        decided = [event for who in idle for event in kind.withdraw(state, who, by, now)]
        decided += kind.enrol(state, tuple(changing), accounts_from, teams) if changing else ()
        decided = [*kind.complete(service, state, decided)]
        self._charge(placements)
        records = {who: each.record for who, each in changing.items()}
        writes += service.records.writing(own.contest, _with_headings(Records(records), roster))
        return Request(decided, self._player, writes=writes)

    def _charge(self, placements: Sequence[Placement]) -> None:
        owed = sum(each.source == "new" for each in placements) - self._paid
        if owed > 0:
            allowance = self._service.config.roster_accounts_per_hour
            limits.spend(self._service, "accounts from rosters", self._player, allowance, owed)
            self._paid += owed


def _with_headings(records: Records, roster: Roster) -> Records:
    return records._replace(naming=roster.naming, teaming=roster.team_column)


def _accounts_in(
    own: Membership, members: Sequence[Member], opened: Mapping[Entrant, str]
) -> list[Account]:
    holders, found = own.holders(), []
    for member in members:
        # A key's fingerprint leaves out the query, which can make other labels of one file.
        if (holder := holders.get(member.key)) is None:
            raise KeyReused("This Idempotency-Key was used for another request. Use a new key.")
        who = holder.entrant
        team = own.enrolled.member_for(who), own.team_label_of(who)
        found.append(Account(who, member.label, holder.real_name, opened.get(who), *team))
    return found


def _tokens_again(service: Service, events: Iterable[object]) -> dict[Entrant, str]:
    """For a resend. The first reply was lost, and only the digests of its tokens were kept."""
    again = {}
    for who in (who for it in events if isinstance(it, FromRoster) for who in it.enrolled):
        player = who.removeprefix("player:")
        keys = players.keys_of(service, player)
        if not keys.suspended and any(each.via == "opening" for each in keys.tokens):
            again[who], _ = tokens.sign_in(service, player, "first", "opening")
    return again


@dataclass(frozen=True)
class Enrolment(Generic[S, E]):
    """One request's roster for one contest."""

    service: Service
    kind: Kind[S, E]
    caller: Caller
    id: str
    accounts_from: str | None = None
    is_move: bool = False  # which any of the staff may make, and which brings a student back

    def read(self, file: bytes, **choices: Any) -> Roster:
        """The file's members. With no file, those of the contest that the accounts come from."""
        service, nearest = self.service, [self._own(self.kind.get(self.service, self.id))]
        if self.accounts_from:
            nearest.append(source_of(service, self.caller.player, self.accounts_from))
            if not file.strip():
                return _everyone_of(service, nearest[-1])
        known = [it for each in self._classes(nearest[0]) for it in each.students()]
        most, naming = service.config.max_tournament_entrants, naming_of(service, nearest)
        choices |= {
            "known": [it.label for each in nearest for it in each.students()],
            "naming": naming,
            "teaming": next(filter(None, (each.records.teaming for each in nearest)), None),
        }
        text, notes = workbooks.as_csv(file)
        choices |= {} if text is file else {"encoding": None}
        roster = offload(lambda: with_known_labels(read_roster(text, most, **choices), known))
        roster = roster._replace(notes=[*notes, *roster.notes])
        return roster if roster.naming is not None else roster._replace(naming=naming)

    def preview(self, members: Sequence[Member]) -> list[Placement]:
        """What `enrol` would do, or the refusal that it would give."""
        state = self.kind.get(self.service, self.id)
        return self._place(state, self._own(state), members)

    def enrol(self, roster: Roster) -> tuple[S, list[Account], list[Placement]]:
        """The members' accounts, and what was done for each. A resend has nothing done."""
        service, kind, placements = self.service, self.kind, list[Placement]()
        registrar = Registrar(service, self.caller.player)

        def plan(state: S) -> Request[E]:
            placements[:] = self._place(state, own := self._own(state), roster.members)
            return registrar.request(kind, state, own, placements, roster, self.accounts_from)

        change = kind.store(service).change(self.id, plan, self.caller.claim)
        state, own, opened = change.state, self._own(change.state), registrar.tokens
        if change.repeated and change.since < state.last.version:
            opened = _tokens_again(service, state.last.events)
        if not any(each.changes for each in placements):  # then nothing has been stored
            service.db.write(service.records.writing(self.id, _with_headings(Records(), roster)))
        self._correct_records(own, placements)
        return state, _accounts_in(self._own(state), roster.members, opened), placements

    def _own(self, state: S) -> Membership:
        staff = self.kind.staff(self.service, state)
        (staff.require if self.is_move else staff.require_organiser)(self.caller.player)
        return self.kind.membership(self.service, state)

    def _classes(self, own: Membership) -> list[Membership]:
        contests = [*filter(None, [self.accounts_from]), *own.enrolled.accounts_from]
        return [own, *_lineage(self.service, own.staff.organiser, contests)]

    def _place(self, state: S, own: Membership, members: Sequence[Member]) -> list[Placement]:
        placements = place(self.service, self._classes(own), members, recall=self.is_move)
        if any(each.changes for each in placements):
            entering = [each.entrant or _UNOPENED for each in new_members(placements)]
            self.kind.require_places(state, entering)
        return placements

    def _correct_records(self, own: Membership, placements: Sequence[Placement]) -> None:
        """A list that is sent again corrects the records of those who are in."""
        amended = False
        for each in placements:
            old = own.records.of.get(each.entrant or "")
            new = each.record._replace(alias=old.alias) if old else each.record
            if each.entrant and new != old:
                amended |= self.service.records.amend(own.contest, each.entrant, old, new)
        if amended:
            self.service.players.announce()


def move(
    service: Service, kind: Kind[S, E], caller: Caller, id_: str, named: str, team: str | None
) -> S:
    """Put a student in the team with this label, which may be a new one, or with None in none."""
    own = kind.membership(service, kind.get_for_staff(service, id_, caller.player))
    record = own.record_of(own.account_named(named, caller.player))
    if record.label is None or record.is_team:
        raise NotAnEntrant(f"{named[:80]!r} is no student from a roster here.")
    label = "" if team is None else clean_name(team, MAX_LABEL_LENGTH, "team")
    is_public = own.records.teaming and own.records.naming == own.records.teaming
    member = Member(record.label, label if is_public else None, team=label, listed=False)
    return Enrolment(service, kind, caller, id_, is_move=True).enrol(Roster([member]))[0]


class Carried(NamedTuple):
    """Everyone of an earlier contest, if any, for one that is being created."""

    source: str | None = None
    roster: Roster = Roster(())
    students: Sequence[Placement] = ()

    def after(self, service: Service, kind: Kind[S, E], state: S, first: Sequence[E]) -> Request[E]:
        """The whole of the first commit. `state` is what the `first` events lead to."""
        own, registrar = kind.membership(service, state), Registrar(service, state.staff.organiser)
        request = registrar.request(kind, state, own, self.students, self.roster, self.source)
        return request._replace(commands=(*first, *request.commands))


def carry_over(service: Service, organiser: str, source_id: str | None, *, needed: bool) -> Carried:
    """If a roster is not `needed`, the earlier contest may have had none."""
    if source_id is None:
        return Carried()
    source, new = source_of(service, organiser, source_id), Membership("", Staff(""), new_id())
    roster = (_everyone_of if needed else everyone_in)(service, source)
    return Carried(source_id, roster, place(service, [new, source], roster.members))


def _everyone_of(service: Service, source: Membership) -> Roster:
    if not source.students():
        raise Invalid("accounts_from", "nobody was entered in that contest from a roster")
    return everyone_in(service, source)


def source_of(service: Service, organiser: str, contest_id: str) -> Membership:
    if (found := _organised(service, organiser, contest_id)) is None:
        raise Invalid("accounts_from", "no contest has that id. It may have been deleted")
    return found


def _lineage(service: Service, organiser: str, contests: Sequence[str]) -> Iterator[Membership]:
    """These contests and those that they took accounts from, nearest first, less deleted ones."""
    queue = list(dict.fromkeys(contests))
    for contest in islice(queue, MOST_EARLIER_CONTESTS):
        if membership := _organised(service, organiser, contest):
            yield membership
            queue += [each for each in membership.enrolled.accounts_from if each not in queue]


def _organised(service: Service, organiser: str, contest_id: str) -> Membership | None:
    found = membership_in(service, contest_id)
    if found and found.staff.organiser != organiser:
        raise NotTheOrganiser("accounts_from must name a contest that you organise.")
    return found

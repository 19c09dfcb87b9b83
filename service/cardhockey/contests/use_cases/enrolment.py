"""Entering a roster's students in a contest of any kind, and opening their accounts."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain, islice
from typing import Any, Generic, NamedTuple

from cardhockey.accounts.rules.players import Caller
from cardhockey.accounts.use_cases import limits, players, tokens
from cardhockey.contests.replies import Source
from cardhockey.contests.rules.members import FromRoster, Holder, Membership, Record, Records, Staff
from cardhockey.contests.rules.refusals import NotTheOrganiser
from cardhockey.contests.rules.rosters.names import is_made_up, made_up_names
from cardhockey.contests.rules.rosters.reading import Member, Roster, read_roster
from cardhockey.contests.rules.rosters.values import label_key
from cardhockey.contests.rules.state import S
from cardhockey.contests.use_cases.kinds import Kind, membership_in
from cardhockey.engine.refusals import Invalid
from cardhockey.ids import Entrant, new_id
from cardhockey.offloading import offload
from cardhockey.refusals import KeyReused, RegistrationClosed
from cardhockey.service import Service
from cardhockey.store.database import Write
from cardhockey.store.repository import E, Request

MOST_EARLIER_CONTESTS = 50  # how far back a label is looked for


class Placement(NamedTuple):
    """What a roster means for one of its members."""

    member: Member
    source: Source
    name: str  # the public one
    entrant: Entrant | None = None  # until a new account is opened

    @property
    def enters(self) -> bool:
        return self.source in ("new", "carried", "returning")

    @property
    def record(self) -> Record:
        return Record(self.member.label, self.member.real_name, address=self.member.address)


class Intake(NamedTuple):
    """Those who enter, and the commands that open the new accounts among them."""

    records: dict[Entrant, Record]
    writes: list[Write]
    tokens: dict[Entrant, str]  # of the new accounts


class Account(NamedTuple):
    entrant: Entrant
    label: str
    real_name: str | None
    token: str | None  # None unless this request opened it


def lineage(
    contests: Sequence[str], membership_of: Callable[[str], Membership | None]
) -> Iterator[Membership]:
    """These contests and those that they took accounts from, nearest first, less deleted ones."""
    queue = list(dict.fromkeys(contests))
    for contest in islice(queue, MOST_EARLIER_CONTESTS):
        if membership := membership_of(contest):
            yield membership
            queue += [each for each in membership.enrolled.accounts_from if each not in queue]


def everyone_in(service: Service, membership: Membership) -> Roster:
    """A contest's own roster, less those who withdrew. Deleting an account is no withdrawal."""
    if not (holders := membership.holders().values()):
        raise Invalid("accounts_from", "nobody was entered in that contest from a roster")
    names = _names_of(service, holders)
    gone = {
        each for each in holders if each.entrant not in membership.entered and each.entrant in names
    }
    return Roster(
        [Member(each.label, None) for each in holders if each not in gone],
        notes=[f"{each.label!r} had withdrawn, and is left out." for each in sorted(gone)],
    )


def naming_of(service: Service, memberships: Iterable[Membership]) -> str | None:
    """How the class got its public names. One stored in format 2 shows it only by those names."""
    for membership in memberships:
        if membership.records.naming is not None:
            return membership.records.naming
        if names := _names_of(service, membership.holders().values()).values():
            return "" if 2 * sum(map(is_made_up, names)) > len(names) else None
    return None


def place(
    service: Service,
    membership: Membership,
    earlier: Iterable[Membership],
    members: Sequence[Member],
) -> list[Placement]:
    """Find each member's account in this contest or an `earlier` one. Nothing is changed."""
    wanted = {label_key(member.label) for member in members}
    found: dict[str, tuple[Holder, str]] = {}
    before = 0  # made-up names go on from the earlier contests', so that none is given twice
    for each in chain([membership], earlier):
        before += len(each.enrolled.members)
        holders = {key: holder for key, holder in each.holders().items() if key in wanted}
        names = _names_of(service, holders.values())
        for key, holder in holders.items():
            if holder.entrant in names or (each is membership and membership.has(holder.entrant)):
                found[key] = holder, names.get(holder.entrant, "")
        if not (wanted := wanted - found.keys()):
            break
    if wanted and not service.config.open_registration:
        raise RegistrationClosed("Registration is closed here. Ask the operator for tokens.")

    made_up = made_up_names(wanted, before + 1, membership.secret)
    placements = []
    for member in members:
        if label_key(member.label) in found:
            holder, name = found[label_key(member.label)]
            member = member._replace(
                real_name=member.real_name or holder.real_name,
                address=member.address or holder.address,
            )
            source = _source_of(holder.entrant, membership)
            placements.append(Placement(member, source, name, holder.entrant))
        else:
            name = member.name or made_up[label_key(member.label)]
            # A long name is cut, rather than a whole class refused.
            name = name[: service.config.max_name_length]
            placements.append(Placement(member, "new", name))
    return placements


def notes_on(placements: Sequence[Placement], *, carrying: bool, anonymous: bool) -> list[str]:
    """What the organiser may not expect."""
    kept = [each for each in placements if each.source != "new"]
    notes = [
        f"{each.member.label!r} was withdrawn after the start, and stays so."
        for each in kept
        if each.source == "withdrawn"
    ]
    renamed = (each.member.name and not each.member.name.startswith(each.name) for each in kept)
    if (kept and anonymous) or any(renamed):
        notes.append("Accounts that exist already keep their public names.")
    if carrying and placements and not kept:
        notes.append("None of these labels has an account in the earlier contest.")
    return notes


class Registrar:
    """Opens the accounts of one request, and charges for them once however often it is tried."""

    def __init__(self, service: Service, organiser: str) -> None:
        self._service = service
        self._organiser = organiser
        self._paid = 0

    def draft(self, placements: Sequence[Placement]) -> Intake:
        intake = Intake({}, [], {})
        for each in placements:
            entrant = each.entrant
            if entrant is None:
                account, token, opening = players.draft_account(self._service, each.name, bot=True)
                entrant = f"player:{account['id']}"
                intake.writes.extend(opening)
                intake.tokens[entrant] = token
            if each.enters:
                intake.records[entrant] = each.record
        return intake

    def charge(self, placements: Sequence[Placement]) -> None:
        owed = sum(each.source == "new" for each in placements) - self._paid
        if owed > 0:
            allowance = self._service.config.roster_accounts_per_hour
            limits.spend(self._service, "accounts from rosters", self._organiser, allowance, owed)
            self._paid += owed


def _accounts_in(
    membership: Membership, members: Sequence[Member], opened: Mapping[Entrant, str]
) -> list[Account]:
    holders, found = membership.holders(), []
    for member in members:
        holder = holders.get(label_key(member.label))
        # A key's fingerprint leaves out the query, which can make other labels of one file.
        if holder is None or not membership.has(holder.entrant):
            raise KeyReused("This Idempotency-Key was used for another request. Use a new key.")
        who = holder.entrant
        found.append(Account(who, member.label, holder.real_name, opened.get(who)))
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


def _source_of(entrant: Entrant, membership: Membership) -> Source:
    if not membership.enrolled.has(entrant):
        return "carried"
    if entrant in membership.barred:
        return "withdrawn"
    return "entered" if entrant in membership.entered else "returning"


def _names_of(service: Service, holders: Iterable[Holder]) -> dict[Entrant, str]:
    """Of those whose accounts still exist."""
    profiles = players.profiles(service, (each.entrant.partition(":")[2] for each in holders))
    return {f"player:{player}": profile.name for player, profile in profiles.items()}


_UNOPENED = "player:"  # an account that has no id yet


@dataclass(frozen=True)
class Enrolment(Generic[S, E]):
    """One request's roster for one contest."""

    service: Service
    kind: Kind[S, E]
    caller: Caller
    id: str
    accounts_from: str | None = None

    def read(self, file: bytes, **choices: Any) -> Roster:
        """The file's members. With no file, those of the contest that the accounts come from."""
        service, classes = self.service, [self._own(self.kind.get(self.service, self.id))]
        if self.accounts_from:
            classes.append(_source(service, self.caller, self.accounts_from))
            if not file.strip():
                return everyone_in(service, classes[-1])
        known = [label for each in classes for label in each.labels.values()]
        most, naming = service.config.max_tournament_entrants, naming_of(service, classes)
        roster = offload(lambda: read_roster(file, most, known=known, naming=naming, **choices))
        return roster if roster.naming is not None else roster._replace(naming=naming)

    def preview(self, members: Sequence[Member]) -> list[Placement]:
        """What `enrol` would do, or the refusal that it would give."""
        return self._place(self.kind.get(self.service, self.id), members)

    def enrol(self, roster: Roster) -> tuple[S, list[Account], list[Placement]]:
        """The members' accounts, and what was done for each. A resend has nothing done."""
        service, kind, placements = self.service, self.kind, list[Placement]()
        opener, opened = Registrar(service, self.caller.player), dict[Entrant, str]()

        def plan(state: S) -> Request[E]:
            placements[:] = self._place(state, roster.members)
            records, writes, drafted = opener.draft(placements)
            opened.update(drafted)
            decided = kind.enrol(state, tuple(records), self.accounts_from) if records else ()
            decided = kind.complete(service, state, decided)
            opener.charge(placements)
            writes += service.records.writing(self.id, Records(records, roster.naming))
            return Request(decided, self.caller.player, writes=writes)

        change = kind.store(service).change(self.id, plan, self.caller.claim)
        state, own = change.state, self._own(change.state)
        if change.repeated and change.since < state.last.version:
            opened = _tokens_again(service, state.last.events)
        if roster.naming not in (None, own.records.naming):  # if nobody entered, nothing is stored
            service.db.write(service.records.writing(self.id, Records(naming=roster.naming)))
        self._correct_records(own, placements)
        return state, _accounts_in(self._own(state), roster.members, opened), placements

    def _own(self, state: S) -> Membership:
        self.kind.staff(self.service, state).require_organiser(self.caller.player)
        return self.kind.membership(self.service, state)

    def _place(self, state: S, members: Sequence[Member]) -> list[Placement]:
        service, own = self.service, self._own(state)
        contests = [*filter(None, [self.accounts_from]), *own.enrolled.accounts_from]
        earlier = lineage(contests, lambda id_: _organised(service, self.caller, id_))
        placements = place(service, own, earlier, members)
        if entering := [each for each in placements if each.enters]:
            self.kind.require_places(state, [each.entrant or _UNOPENED for each in entering])
        return placements

    def _correct_records(self, own: Membership, placements: Sequence[Placement]) -> None:
        """A list that is sent again corrects the names and addresses of those who are in."""
        amended = False
        for each in placements:
            old = own.records.of.get(each.entrant or "")
            new = each.record._replace(label=old.label, alias=old.alias) if old else each.record
            if each.entrant and new != old:
                amended |= self.service.records.amend(own.contest, each.entrant, old, new)
        if amended:
            self.service.players.announce()


def carry_over(
    service: Service, caller: Caller, contest_id: str, accounts_from: str
) -> tuple[list[Placement], str | None]:
    """Everyone of an earlier contest, for one that is being created, and how they are named."""
    source = _source(service, caller, accounts_from)
    new = Membership(contest_id, Staff(caller.player), new_id())
    members = everyone_in(service, source).members
    return place(service, new, [source], members), source.records.naming


def _source(service: Service, caller: Caller, contest_id: str) -> Membership:
    if (found := _organised(service, caller, contest_id)) is None:
        raise Invalid("accounts_from", "no contest has that id. It may have been deleted")
    return found


def _organised(service: Service, caller: Caller, contest_id: str) -> Membership | None:
    found = membership_in(service, contest_id)
    if found and found.staff.organiser != caller.player:
        raise NotTheOrganiser("accounts_from must name a contest that you organise.")
    return found

"""What a roster means for each student: which account is theirs, and which team they are in."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from cardhockey.accounts.use_cases import players
from cardhockey.contests.replies import Source
from cardhockey.contests.rules.members import Holder, Membership, Record
from cardhockey.contests.rules.rosters.names import is_made_up, made_up_names
from cardhockey.contests.rules.rosters.platforms import merged
from cardhockey.contests.rules.rosters.reading import Member, Roster
from cardhockey.contests.rules.rosters.values import team_key
from cardhockey.ids import Entrant
from cardhockey.refusals import RegistrationClosed
from cardhockey.service import Service


class Placement(NamedTuple):
    """Of a student, or of a team."""

    member: Member
    source: Source
    name: str  # the account's public one
    record: Record
    entrant: Entrant | None = None  # until a new account is opened
    team: "Placement | None" = None
    moves: bool = False  # they are in already, and their team changes

    @property
    def enters(self) -> bool:
        return self.source in ("new", "carried", "returning")

    @property
    def changes(self) -> bool:
        return self.enters or self.moves


def with_teams(students: Sequence[Placement]) -> list[Placement]:
    """These, and then each of their teams once."""
    return [*students, *{it.team.member.key: it.team for it in students if it.team}.values()]


def new_members(students: Sequence[Placement]) -> list[Placement]:
    return [each for each in with_teams(students) if each.changes and not each.team]


def place(
    service: Service, classes: Sequence[Membership], members: Sequence[Member], recall: bool = False
) -> list[Placement]:
    """Find accounts in the first of these contests, or else a later one. Nothing is changed.

    With `recall`, those whom the staff withdrew come back.
    """
    own = classes[0]._replace(removed=()) if recall else classes[0]
    classes = [own, *classes[1:]]
    # Made-up names go on from the earlier contests', so that none is given twice.
    before = sum(len(each.enrolled.members) for each in classes)
    unnamed = [each._replace(name=None) if each.team else each for each in members]
    students = _find(service, classes, unnamed, before)

    labels, wanted = [_team_for(each, own) for each in students], dict[str, Member]()
    for member, label in zip(members, labels, strict=True):
        if label:
            team = wanted.setdefault(team_key(label), Member(label, None, is_team=True))
            wanted[team.key] = team._replace(name=team.name or member.name)
    before += sum(each.source == "new" for each in students)
    teams = {it.member.key: it for it in _find(service, classes, [*wanted.values()], before)}

    def in_team(student: Placement, label: str) -> Placement:
        moves = team_key(label) != team_key(own.team_label_of(student.entrant or "") or "")
        return student._replace(
            team=teams.get(team_key(label)), moves=moves and student.source == "entered"
        )

    return list(map(in_team, students, labels))


def _find(
    service: Service, classes: Sequence[Membership], members: Sequence[Member], named: int
) -> list[Placement]:
    own, wanted = classes[0], {member.key for member in members}
    found: dict[str, tuple[Entrant, str]] = {}
    records: dict[str, Record] = {}  # which outlast an account
    for each in classes:
        if not wanted:
            break
        holders = {key: holder for key, holder in each.holders().items() if key in wanted}
        names = _names_of(service, holders.values())
        for key, (who, *_, address) in holders.items():
            records.setdefault(key, each.record_of(who)._replace(address=address))
            if who in names or (each is own and (own.has(who) or who in own.removed)):
                found[key] = who, names.get(who, "")
        wanted -= found.keys()
    if wanted and not service.config.open_registration:
        raise RegistrationClosed("Registration is closed here. Ask the operator for tokens.")
    made_up = made_up_names(wanted, named + 1, own.secret)

    def placed(member: Member) -> Placement:
        record = _record_of(member, records.get(member.key, Record()))
        if member.key not in found:
            # A long name is cut, rather than a whole class refused.
            name = (member.name or made_up[member.key])[: service.config.max_name_length]
            return Placement(member, "new", name, record._replace(alias=None))
        who, name = found[member.key]
        return Placement(member, _source_of(who, own), name, record, who)

    return list(map(placed, members))


def _record_of(member: Member, earlier: Record) -> Record:
    says_team = member.listed and member.team is not None
    return Record(
        earlier.label or member.label,
        member.real_name or (earlier.real_name if earlier.label else member.real_name),
        earlier.alias,
        member.address or earlier.address,
        merged(earlier.cells, member.cells),
        member.team if says_team else earlier.listed_team,
        member.is_team,
    )


def _source_of(account: Entrant, own: Membership) -> Source:
    member = own.enrolled.member_for(account)
    if not own.enrolled.has(account):
        return "carried"
    if member in own.entered:
        return "entered"
    was_emptied = own.record_of(member).is_team and not own.enrolled.students_of(member)
    stays_out = member in own.barred or (member in own.removed and not was_emptied)
    return "withdrawn" if stays_out else "returning"


def _team_for(student: Placement, own: Membership) -> str:
    """A list that only says what it said before does not undo a move that the staff made."""
    member, account = student.member, student.entrant or ""
    if student.enters:
        return member.team or ""
    said_before = team_key(own.record_of(account).listed_team or "")
    is_old = member.team is None or (member.listed and team_key(member.team) == said_before)
    stays = is_old or student.source == "withdrawn"
    return (own.team_label_of(account) if stays else member.team) or ""


def everyone_in(service: Service, membership: Membership) -> Roster:
    """A contest's own roster, less those who withdrew. Deleting an account is no withdrawal."""
    students, names = membership.students(), _names_of(service, membership.holders().values())
    gone = {
        each
        for each in students
        if (member := membership.enrolled.member_for(each.entrant)) not in membership.entered
        and (each.entrant in names or member in membership.removed)
    }
    return Roster(
        [
            Member(it.label, None, team=membership.team_label_of(it.entrant), listed=False)
            for it in students
            if it not in gone
        ],
        notes=[f"{each.label!r} had withdrawn, and is left out." for each in sorted(gone)],
        naming=membership.records.naming,
        team_column=membership.records.teaming,
    )


def naming_of(service: Service, memberships: Iterable[Membership]) -> str | None:
    """How the class got its public names. One stored in format 2 shows it only by those names."""
    for membership in memberships:
        if membership.records.naming is not None:
            return membership.records.naming
        if names := _names_of(service, membership.holders().values()).values():
            return "" if 2 * sum(map(is_made_up, names)) > len(names) else None
    return None


def notes_on(placements: Sequence[Placement], *, carrying: bool, anonymous: bool) -> Iterator[str]:
    """What the organiser may not expect."""
    for each in with_teams(placements):
        label, team = each.member.label, each.team and each.team.record.label
        where = f"in {team!r}" if team else "on their own"
        if each.source == "withdrawn":
            if not (each.team and each.team.source == "withdrawn"):
                yield f"{label!r} ({each.entrant}) was withdrawn, and a list does not undo that."
        elif each.team and each.team.source == "withdrawn":
            yield f"{label!r} is now {where}, which was withdrawn. Move them, or invite it back."
        elif each.moves:
            yield f"{label!r} is now {where}. Their earlier versions do not go with them."
        elif each.member.team is not None and team_key(each.member.team) != team_key(team or ""):
            yield f"{label!r} stays {where}, as the staff chose."
    kept = [each for each in placements if each.source != "new"]
    renamed = (each.member.name and not each.member.name.startswith(each.name) for each in kept)
    if (kept and anonymous) or any(renamed):
        yield "Accounts that exist already keep their public names."
    if carrying and placements and not kept:
        yield "None of these labels has an account in the earlier contest."


def _names_of(service: Service, holders: Iterable[Holder]) -> dict[Entrant, str]:
    """Of those whose accounts still exist."""
    profiles = players.profiles(service, (each.entrant.partition(":")[2] for each in holders))
    return {f"player:{player}": profile.name for player, profile in profiles.items()}

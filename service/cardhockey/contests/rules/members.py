"""Who runs a contest, who is in it, and which account each label of its rosters stands for."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple, Self, TypeAlias, TypeVar

from cardhockey.contests.rules.refusals import NotTheOrganiser
from cardhockey.contests.rules.rosters.platforms import Cells
from cardhockey.contests.rules.rosters.values import address_in, label_key, team_key
from cardhockey.ids import Entrant, is_player

T = TypeVar("T")

# By student, their team or None. A team is an account that nobody signs in to. It is the member,
# and its students are not: they act for it.
Teams: TypeAlias = Mapping[Entrant, Entrant | None]


class Record(NamedTuple):
    """The organiser's own note on a member. It is kept beside the events, so it can be erased."""

    label: str | None = None  # None for a member who came with their own account
    real_name: str | None = None  # None if unknown, when the public name may be the real one
    alias: str | None = None  # the public name that the staff gave, which the member cannot change
    address: str | None = None  # for e-mail, if the roster had one
    cells: Cells = ()  # by which the roster's platform knows them
    listed_team: str | None = None  # as a list last gave it. The staff may have moved them since
    is_team: bool = False


class Records(NamedTuple):
    of: Mapping[Entrant, Record] = {}
    naming: str | None = None  # the heading that gave the class its public names, or "" for none
    teaming: str | None = None  # the one that gave it its teams


@dataclass(frozen=True, slots=True, kw_only=True)
class FromRoster:
    """The fields of an event that enters members, for those of them who are from a roster."""

    enrolled: tuple[Entrant, ...] = ()
    accounts_from: str | None = None  # the earlier contest that the roster took accounts from
    teams: Teams = field(default_factory=dict)
    origins: Mapping[Entrant, str] = field(default_factory=dict)  # only in formats 2 and 3
    labels: Mapping[Entrant, str] = field(default_factory=dict)  # only in formats 1 and 2

    def without_labels(self) -> Self:
        return replace(self, enrolled=(*self.enrolled, *self.labels), labels={})


class Enrolled(NamedTuple):
    """All who were ever entered from a roster."""

    members: Mapping[Entrant, None] = {}  # a set that keeps its order
    accounts_from: tuple[str, ...] = ()  # latest first
    old_labels: Mapping[Entrant, str] = {}  # which the store moves out of the events
    teams: Mapping[Entrant, Entrant] = {}  # by student

    def plus(self, event: FromRoster) -> "Enrolled":
        sources = filter(None, (event.accounts_from, *self.accounts_from))
        return Enrolled(
            {**self.members, **dict.fromkeys((*event.enrolled, *event.labels))},
            tuple(dict.fromkeys(sources)),
            {**self.old_labels, **event.labels},
            {who: team for who, team in {**self.teams, **event.teams}.items() if team},
        )

    def without(self, student: Entrant) -> "Enrolled":
        """They are in no team any more."""
        return self._replace(teams={who: it for who, it in self.teams.items() if who != student})

    def member_for(self, account: Entrant) -> Entrant:
        """Whom an account acts for: its team, or else itself."""
        return self.teams.get(account, account)

    def students_of(self, team: Entrant) -> list[Entrant]:
        return [who for who, it in self.teams.items() if it == team]

    def spread(self, by_member: Mapping[Entrant, T]) -> dict[Entrant, T]:
        """With each student of a team too, who has what the team has."""
        shared = {who: by_member[team] for who, team in self.teams.items() if team in by_member}
        return {**by_member, **shared}

    def leaving(self, student: Entrant) -> tuple[Entrant, ...]:
        """A student of a team, and the team too if they are its last."""
        team = self.teams[student]
        return (student,) if self.students_of(team)[1:] else (student, team)

    def has(self, entrant: Entrant) -> bool:
        return entrant in self.members


Registration: TypeAlias = Literal["invited", "open"]


def players_with(statuses: Mapping[Entrant, str], *wanted: str) -> frozenset[str]:
    chosen = (who for who, status in statuses.items() if status in wanted and is_player(who))
    return frozenset(who.removeprefix("player:") for who in chosen)


class Staff(NamedTuple):
    organiser: str
    assistants: tuple[str, ...] = ()

    @property
    def players(self) -> tuple[str, ...]:
        return self.organiser, *self.assistants

    def has(self, player: str | None) -> bool:
        return player in self.players

    def require(self, player: str) -> None:
        if not self.has(player):
            raise NotTheOrganiser("This is for the contest's organiser and assistants.")

    def require_organiser(self, player: str) -> None:
        if player != self.organiser:
            raise NotTheOrganiser("Only the contest's organiser may do this. Send their token.")


def entrant_named(entrants: Iterable[Entrant], text: str, viewer: str | None) -> Entrant:
    if text == "me":
        return f"player:{viewer}"
    return next((each for each in entrants if each.lower() == text.lower()), text)


class Holder(NamedTuple):
    """The account that has a label."""

    entrant: Entrant
    label: str
    real_name: str | None
    address: str | None


class Membership(NamedTuple):
    """What a contest of any kind knows of its members."""

    contest: str
    staff: Staff
    secret: str
    members: Collection[Entrant] = ()
    enrolled: Enrolled = Enrolled()
    records: Records = Records()
    entered: Collection[Entrant] = ()
    barred: Collection[Entrant] = ()  # they left after the start, and cannot come back
    removed: Collection[Entrant] = ()  # those whose last withdrawal was not their own choice

    @property
    def labels(self) -> dict[Entrant, str]:
        """Of all who were entered from a roster and not erased, in order."""
        return {who: it for who in self.enrolled.members if (it := self.record_of(who).label)}

    @property
    def places(self) -> dict[Entrant, int]:
        """A place counts from 1, and is never used twice."""
        return {who: place for place, who in enumerate(self.enrolled.members, 1)}

    def named(self, text: str, viewer: str | None) -> Entrant:
        """The member that a request means. A student stands for their team."""
        return self.enrolled.member_for(self.account_named(text, viewer))

    def named_within_reach(self, text: str, viewer: str) -> Entrant:
        """The same, but only the staff may name another member than the one that they act for."""
        if (member := self.named(text, viewer)) != self.enrolled.member_for(f"player:{viewer}"):
            self.staff.require(viewer)
        return member

    def account_named(self, text: str, viewer: str | None) -> Entrant:
        """Whom a request means by `me`, an entrant in any case or, from the staff, a label."""
        holders = self.holders() if self.staff.has(viewer) else {}
        holder = holders.get(label_key(text)) or holders.get(team_key(text))
        meant = entrant_named(self.members, text, viewer)
        return holder.entrant if holder and meant not in self.members else meant

    def team_label_of(self, student: Entrant) -> str | None:
        return self.record_of(self.enrolled.teams.get(student, "")).label

    def record_of(self, entrant: Entrant) -> Record:
        return self.records.of.get(entrant, Record())

    def is_erased(self, entrant: Entrant) -> bool:
        return self.enrolled.has(entrant) and entrant not in self.records.of

    def has(self, account: Entrant) -> bool:
        member = self.enrolled.member_for(account)
        return member in self.entered or member in self.barred

    def holders(self) -> dict[str, Holder]:
        """By `label_key` or `team_key`. Of a label's accounts, the one that is in, or the last."""
        found: dict[str, Holder] = {}
        for who, label in self.labels.items():
            record = self.record_of(who)
            earlier = found.get(key := team_key(label) if record.is_team else label_key(label))
            if earlier is None or self.has(who) or not self.has(earlier.entrant):
                address = record.address or address_in(label)
                found[key] = Holder(who, label, record.real_name, address)
        return found

    def students(self) -> list[Holder]:
        return [it for it in self.holders().values() if not self.record_of(it.entrant).is_team]

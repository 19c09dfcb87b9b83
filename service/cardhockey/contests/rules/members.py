"""Who runs a contest, who came into it from its rosters, and what its staff know of them."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple, Self, TypeAlias

from cardhockey.contests.rules.refusals import NotTheOrganiser
from cardhockey.ids import Entrant, is_player


class Record(NamedTuple):
    """The organiser's own note on a member. It is kept beside the events, so it can be erased."""

    label: str | None = None  # None for a member who came with their own account
    real_name: str | None = None  # None if unknown, when the public name may be the real one
    alias: str | None = None  # the public name that the staff gave, which the member cannot change


class Records(NamedTuple):
    of: Mapping[Entrant, Record] = {}
    naming: str | None = None  # the heading that gave the class its public names, or "" for none


@dataclass(frozen=True, slots=True, kw_only=True)
class FromRoster:
    """The fields of an event that enters members, for those of them who are from a roster."""

    enrolled: tuple[Entrant, ...] = ()
    accounts_from: str | None = None  # the earlier contest that the roster took accounts from
    origins: Mapping[Entrant, str] = field(default_factory=dict)  # where those were opened
    labels: Mapping[Entrant, str] = field(default_factory=dict)  # only in formats 1 and 2

    def without_labels(self) -> Self:
        return replace(self, enrolled=(*self.enrolled, *self.labels), labels={})


class Enrolled(NamedTuple):
    """All who were ever entered from a roster."""

    origins: Mapping[Entrant, str | None] = {}  # in order. None if the account was opened here
    accounts_from: tuple[str, ...] = ()  # latest first
    old_labels: Mapping[Entrant, str] = {}  # which the store moves out of the events

    def plus(self, event: FromRoster) -> "Enrolled":
        new = (*event.enrolled, *event.labels)
        origins = {who: event.origins.get(who) or self.origins.get(who) for who in new}
        sources = filter(None, (event.accounts_from, *self.accounts_from))
        return Enrolled(
            {**self.origins, **origins},
            tuple(dict.fromkeys(sources)),
            {**self.old_labels, **event.labels},
        )

    def has(self, entrant: Entrant) -> bool:
        return entrant in self.origins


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

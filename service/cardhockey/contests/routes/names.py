"""What a contest's entrants are called, and who may see their labels and real names."""

import unicodedata
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple, TypeVar

from cardhockey.accounts.rules.tokens import Scope
from cardhockey.accounts.use_cases.players import names_stamp
from cardhockey.bots.house import HOUSE_BOTS
from cardhockey.contests.replies import Student
from cardhockey.contests.rules.members import Membership, Record, Staff
from cardhockey.engine.seats import Place
from cardhockey.http.calls import Call
from cardhockey.http.routing import Rendered
from cardhockey.ids import Entrant
from cardhockey.matches.routes.present import Profiles
from cardhockey.replies import Model
from cardhockey.service import Service

V = TypeVar("V", bound=Model)

SEEING: tuple[Scope, ...] = "read", "organise"  # with any other token, a contest shows no records

_ROW_BYTES = 600  # of memory, roughly


class Named(NamedTuple):
    entrant: Entrant
    name: str
    avatar: str
    label: str | None
    real_name: str | None


class Names:
    """A contest's entrants as one viewer sees them."""

    def __init__(
        self,
        service: Service,
        members: Membership,
        viewer: str | None,
        bots: Iterable[Entrant] = (),
    ) -> None:
        entrants, self.staff = [*bots, *members.members], members.staff
        self.for_staff = members.staff.has(viewer)
        self.enrolled, self._records = members.enrolled, members.records.of
        self._viewer = f"player:{viewer}"
        teams: dict[Entrant, list[str]] = defaultdict(list)  # the real names in each
        for student, team in members.enrolled.teams.items():
            teams[team] += filter(None, [members.record_of(student).real_name])
        own = members.enrolled.member_for(self._viewer)
        organiser = Place(player=members.staff.organiser)
        self.profiles = Profiles.of(service, [organiser, *map(Place.of, entrants)])

        def named(entrant: Entrant) -> Named:
            place, record = Place.of(entrant), members.record_of(entrant)
            profile = self.profiles.holder(place)
            if record.is_team:
                record = record._replace(real_name="; ".join(teams[entrant]))
            seen = record if self.for_staff or (viewer and entrant == own) else Record()
            name = record.alias or profile.name
            return Named(entrant, name, profile.avatar, seen.label, seen.real_name or None)

        found = list(map(named, entrants))
        apart = _told_apart({each.entrant: each.name for each in found})
        self.of = {each.entrant: each._replace(name=apart[each.entrant]) for each in found}

    def as_team(self, team: Entrant) -> tuple[bool, tuple[Student, ...]]:
        """Whether a member is one, and its students. This is for the staff and for the team."""
        students = ((it, self._records.get(it)) for it in self.enrolled.students_of(team))
        return self._records.get(team, Record()).is_team, tuple(
            Student(
                who,
                it.label if self.for_staff or who == self._viewer else None,
                it.real_name or None,
            )
            for who, it in students
            if it
        )


def cached_view(
    call: Call,
    staff: Staff,
    names_key: Hashable,
    view_key: Hashable,
    make_names: Callable[[str | None], Names],
    make_view: Callable[[Names, str | None], V],
) -> Rendered[V]:
    """A view is made once for the public. A member's is that one, with their own record put in.

    The keys name all that the names and the rest depend on, so what is kept is never out of date.
    """
    memo, viewer = call.site.replies, call.viewer_with(*SEEING)
    audience = viewer if staff.has(viewer) else None
    names_key = "names", names_key, names_stamp(call.service)

    def names(viewer: str | None) -> Names:
        return memo.get((names_key, viewer), partial(make_names, viewer), _size_of)

    whole = names(staff.organiser) if viewer and not audience else None
    team = whole.enrolled.teams.get(f"player:{viewer}") if whole else None
    own = whole.of.get(team or f"player:{viewer}") if whole else None
    own = own if own and own.label else None

    def render() -> Rendered[V]:
        shown = names(audience)
        make, size = partial(make_view, shown, audience), 2 * _size_of(shown)
        body = memo.get((names_key, view_key, audience), make, lambda _: size)
        return Rendered.of(_with_record(body, own, team) if own else body)

    return memo.get(
        (names_key, view_key, audience, own), render, lambda it: _ROW_BYTES + len(it.body)
    )


def _with_record(view: V, own: Named, team: Entrant | None) -> V:
    def filled(row: Any) -> Any:
        mine = row.entrant == own.entrant
        return replace(row, label=own.label, real_name=own.real_name) if mine else row

    parts = vars(view).keys() & {"entrants", "standings"}
    rows = {it: tuple(map(filled, getattr(view, it))) for it in parts}
    return type(view)(**vars(view) | rows | {"own_team": team})


def _size_of(names: Names) -> int:
    return _ROW_BYTES * (len(names.of) + 4)


def _told_apart(names: Mapping[Entrant, str]) -> dict[Entrant, str]:
    """Namesakes get the end of their ids, which are public and do not depend on who else enters."""
    shown = dict(names)
    for length in (4, 8, 64):  # a tagged name may clash in its turn
        looks = {who: unicodedata.normalize("NFKC", name).casefold() for who, name in shown.items()}
        times = Counter(looks.values())
        if len(times) == len(shown):
            break
        for entrant, look in looks.items():
            own_id = entrant.partition(":")[2]
            if times[look] > 1 and own_id not in HOUSE_BOTS:
                shown[entrant] = f"{names[entrant]} #{own_id[-length:]}"
    return shown

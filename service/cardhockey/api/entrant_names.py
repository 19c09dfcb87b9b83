"""What an event's entrants are called, and who may see their labels."""

import unicodedata
from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from dataclasses import replace
from typing import Any, NamedTuple

from cardhockey.api.present import Cast
from cardhockey.app.service import Service
from cardhockey.app.tournaments import reading
from cardhockey.bots.house import HOUSE_BOTS
from cardhockey.contests.members import Record, Records
from cardhockey.engine.seats import Place
from cardhockey.tournaments.stored import Stored
from cardhockey.tournaments.terms import Entrant


class Named(NamedTuple):
    entrant: Entrant
    name: str
    avatar: str
    label: str | None
    real_name: str | None


class Names:
    """A tournament's entrants as one viewer sees them."""

    def __init__(self, service: Service, stored: Stored, viewer: str | None) -> None:
        self._t = t = stored.tournament
        self._viewer, records = viewer, reading.records(service, stored)
        self.cast = Cast.of(service, [Place(player=t.organiser), *map(Place.of, t.entries)])
        self.of = name_each(self.cast, t.entries, records, viewer, [t.organiser])

    def submission_of(self, entrant: Entrant) -> tuple[str | None, str | None]:
        """The id of what the server plays for a member and, for the organiser, its hash."""
        if (bot := self._t.bot_played_for(entrant)) is None:
            return None, None
        return bot.submission, bot.sha256 if self._viewer == self._t.organiser else None


def name_each(
    cast: Cast,
    entrants: Iterable[Entrant],
    records: Records,
    viewer: str | None,
    staff: Collection[str],
) -> dict[Entrant, Named]:
    named = {}
    for entrant in entrants:
        place, record = Place.of(entrant), records.of.get(entrant, Record())
        profile = cast.player(place.player) or cast.bot(place.bot) or {}
        private = record if viewer and viewer in (*staff, place.player) else Record()
        name = record.alias or profile["name"]
        named[entrant] = Named(
            entrant, name, profile["avatar"], private.label, private.real_name or None
        )
    names = _told_apart({who: each.name for who, each in named.items()})
    return {who: each._replace(name=names[who]) for who, each in named.items()}


def with_own_record(rows: Iterable[Any], own: Named) -> list[Any]:
    """The public's rows, as one member sees them."""
    private = {"label": own.label, "real_name": own.real_name}
    return [replace(row, **private) if row.entrant == own.entrant else row for row in rows]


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

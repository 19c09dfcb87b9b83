"""What an event's entrants are called, and who may see their labels."""

import unicodedata
from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from dataclasses import replace
from typing import Any, NamedTuple

from cardhockey.bots.house import HOUSE_BOTS
from cardhockey.contests.rules.members import Entrant, Record, Records
from cardhockey.engine.seats import Place
from cardhockey.matches.routes.present import Profiles


class Named(NamedTuple):
    entrant: Entrant
    name: str
    avatar: str
    label: str | None
    real_name: str | None


def name_each(
    cast: Profiles,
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

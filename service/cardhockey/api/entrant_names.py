"""What an event's entrants are called, and who may see their labels."""

import unicodedata
from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from typing import NamedTuple

from cardhockey.api.present import Cast
from cardhockey.app.service import Service
from cardhockey.bots.house import HOUSE_BOTS
from cardhockey.engine.seats import Place
from cardhockey.tournaments.state import Tournament
from cardhockey.tournaments.terms import Entrant


class Named(NamedTuple):
    entrant: Entrant
    name: str
    avatar: str
    label: str | None


class Names:
    """A tournament's entrants as one viewer sees them."""

    def __init__(self, service: Service, t: Tournament, viewer: str | None) -> None:
        self._t, self._viewer = t, viewer
        self.cast = Cast.of(service, [Place(player=t.organiser), *map(Place.of, t.entries)])
        self.of = name_each(self.cast, t.entries, t.labels, viewer, [t.organiser])

    def submission_of(self, entrant: Entrant) -> tuple[str | None, str | None]:
        """The id of what the server plays for a member and, for the organiser, its hash."""
        if (bot := self._t.bot_played_for(entrant)) is None:
            return None, None
        return bot.submission, bot.sha256 if self._viewer == self._t.organiser else None


def name_each(
    cast: Cast,
    entrants: Iterable[Entrant],
    labels: Mapping[Entrant, str],
    viewer: str | None,
    staff: Collection[str],
) -> dict[Entrant, Named]:
    named = {}
    for entrant in entrants:
        place = Place.of(entrant)
        profile = cast.player(place.player) or cast.bot(place.bot) or {}
        # A label is often a student's number or address, and anyone can read an event.
        label = labels.get(entrant) if viewer and viewer in (*staff, place.player) else None
        named[entrant] = Named(entrant, profile["name"], profile["avatar"], label)
    names = _told_apart({who: each.name for who, each in named.items()})
    return {who: each._replace(name=names[who]) for who, each in named.items()}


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

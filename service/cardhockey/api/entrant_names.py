"""What a tournament's entrants are called, and who may see their labels."""

from typing import NamedTuple

from cardhockey.api.present import Cast
from cardhockey.app.service import Service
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
        places = {entrant: Place.of(entrant) for entrant in t.entries}
        self.cast = Cast.of(service, [Place(player=t.organiser), *places.values()])
        self.of: dict[Entrant, Named] = {}
        for entrant, place in places.items():
            profile = self.cast.player(place.player) or self.cast.bot(place.bot) or {}
            # A label is often a student's number or address, and anyone can read a tournament.
            label = (
                t.labels.get(entrant) if viewer and viewer in (t.organiser, place.player) else None
            )
            self.of[entrant] = Named(entrant, profile["name"], profile["avatar"], label)

"""Which account a label stands for, in one event and in those that came before it."""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from cardhockey.rosters.values import label_key
from cardhockey.tournaments.terms import Entrant


class Holder(NamedTuple):
    """The account that has a label."""

    entrant: Entrant
    label: str
    origin: str  # where it was opened, from which its token follows


class Roll(NamedTuple):
    """What an event of any kind knows of its rosters."""

    event: str
    labels: Mapping[Entrant, str] = {}  # of all who were ever entered from a roster, in order
    origins: Mapping[Entrant, str] = {}  # of those who were carried over
    accounts_from: Sequence[str] = ()  # the events that they were carried from
    entered: Collection[Entrant] = ()
    barred: Collection[Entrant] = ()  # they left after the start, and cannot come back

    def origin_at(self, place: int) -> str:
        """A place in `labels` counts from 1, and is never used twice."""
        return f"{self.event} {place}"

    def has(self, entrant: Entrant) -> bool:
        return entrant in self.entered or entrant in self.barred

    def holders(self) -> dict[str, Holder]:
        """By `label_key`. Of a label's accounts, the one in the event, or else the latest."""
        found: dict[str, Holder] = {}
        for place, (entrant, label) in enumerate(self.labels.items(), 1):
            earlier = found.get(label_key(label))
            if earlier is None or self.has(entrant) or not self.has(earlier.entrant):
                origin = self.origins.get(entrant) or self.origin_at(place)
                found[label_key(label)] = Holder(entrant, label, origin)
        return found

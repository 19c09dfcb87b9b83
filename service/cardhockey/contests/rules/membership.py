"""Which account a label stands for, in one contest and in those that came before it."""

from collections.abc import Collection
from typing import NamedTuple

from cardhockey.contests.rules.members import Enrolled, Record, Records, Staff, entrant_named
from cardhockey.contests.rules.rosters.values import label_key
from cardhockey.ids import Entrant


class Holder(NamedTuple):
    """The account that has a label."""

    entrant: Entrant
    label: str
    origin: str  # where it was opened, from which its token follows
    real_name: str | None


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

    @property
    def labels(self) -> dict[Entrant, str]:
        """Of all who were entered from a roster and not erased, in order."""
        return {who: it for who in self.enrolled.origins if (it := self.record_of(who).label)}

    @property
    def places(self) -> dict[Entrant, int]:
        """A place counts from 1, and is never used twice."""
        return {who: place for place, who in enumerate(self.enrolled.origins, 1)}

    def named(self, text: str, viewer: str | None) -> Entrant:
        """Whom a request means by `me`, an entrant in any case or, from the staff, a label."""
        holder = self.holders().get(label_key(text)) if self.staff.has(viewer) else None
        meant = entrant_named(self.members, text, viewer)
        return holder.entrant if holder and meant not in self.members else meant

    def record_of(self, entrant: Entrant) -> Record:
        return self.records.of.get(entrant, Record())

    def is_erased(self, entrant: Entrant) -> bool:
        return self.enrolled.has(entrant) and entrant not in self.records.of

    def origin_at(self, place: int) -> str:
        return f"{self.contest} {place}"

    def has(self, entrant: Entrant) -> bool:
        return entrant in self.entered or entrant in self.barred

    def holders(self) -> dict[str, Holder]:
        """By `label_key`. Of a label's accounts, the one in the contest, or else the latest."""
        found: dict[str, Holder] = {}
        places = self.places
        for who, label in self.labels.items():
            earlier = found.get(label_key(label))
            if earlier is None or self.has(who) or not self.has(earlier.entrant):
                origin = self.enrolled.origins[who] or self.origin_at(places[who])
                found[label_key(label)] = Holder(who, label, origin, self.record_of(who).real_name)
        return found

"""What every kind of contest has: some of its terms, and some of its state."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Protocol, TypeVar

from cardhockey.commits import Folded
from cardhockey.contests.rules.members import Enrolled, Registration, Staff
from cardhockey.engine.commands import Visibility


@dataclass(frozen=True, slots=True, kw_only=True)
class ContestTerms:
    name: str
    ruleset: str = "classic"
    options: Mapping[str, bool] = field(default_factory=dict)
    registration: Registration = "invited"
    visibility: Visibility = "unlisted"
    move_fuel: int | None = None  # this and the next are the budget of each uploaded bot
    memory_mb: int | None = None

    @property
    def match_visibility(self) -> Visibility:
        """A public contest's matches would crowd everything else out of the lobby."""
        return "private" if self.visibility == "private" else "unlisted"


class Contest(Folded, Protocol):
    @property
    def terms(self) -> ContestTerms: ...

    @property
    def staff(self) -> Staff: ...

    @property
    def enrolled(self) -> Enrolled: ...

    @property
    def over(self) -> bool:
        """Whether its followers have nothing more to wait for."""

    @property
    def deleted(self) -> bool: ...


S = TypeVar("S", bound=Contest)


def played_by(bot: str) -> str:
    """The name of the lists of the contests in which an uploaded bot has played."""
    return f"played:{bot}"

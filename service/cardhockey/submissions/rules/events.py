"""What has happened to a submission. Its file and its report are kept beside these events.

Events are stored for good. A new field needs a default, and no field is ever renamed.
"""

from dataclasses import dataclass
from typing import ClassVar, TypeAlias

from cardhockey.engine import plain


@dataclass(frozen=True, slots=True)
class Event:
    type: ClassVar[str]


Events: TypeAlias = tuple[Event, ...]


@dataclass(frozen=True, slots=True, kw_only=True)
class Uploaded(Event):
    """The budget is the one that it has outside tournaments."""

    type = "uploaded"
    owner: str
    name: str
    sha256: str
    size: int
    move_fuel: int
    memory_mb: int


@dataclass(frozen=True, slots=True)
class CheckRequested(Event):
    """It is to be checked for these games as well, and with this budget."""

    type = "check_requested"
    rulesets: tuple[str, ...]
    move_fuel: int
    memory_mb: int


@dataclass(frozen=True, slots=True)
class Checked(Event):
    """It played these games without a fault."""

    type = "checked"
    rulesets: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class PublicityChanged(Event):
    type = "publicity_changed"
    public: bool


@dataclass(frozen=True, slots=True)
class SourceShared(Event):
    """Its owner entered it in a contest of this organiser's."""

    type = "source_shared"
    organiser: str


@dataclass(frozen=True, slots=True)
class Deleted(Event):
    """Only its name is kept, for the matches that it played."""

    type = "deleted"


EVENT_TYPES = plain.tagged_in(globals(), Event)

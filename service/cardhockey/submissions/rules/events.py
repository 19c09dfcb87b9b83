"""What has happened to a submission. Its file and its report are kept beside these events."""

from cardhockey.events import StoredEvent


class Event(StoredEvent):
    pass


class Uploaded(Event):
    """The budget is the one that it has outside tournaments."""

    owner: str
    name: str
    sha256: str
    size: int
    move_fuel: int
    memory_mb: int
    alias: str = ""  # if its name is only its file's: one that is made from its owner's
    note: str = ""
    shown_as: str = ""  # a name from its contest, which its owner cannot change


class CheckRequested(Event):
    """It is to be checked for these games as well, and with this budget."""

    rulesets: tuple[str, ...]
    move_fuel: int
    memory_mb: int
    revision: int = 1  # of the rules by which its file is read


class Checked(Event):
    """It played these games without a fault."""

    rulesets: tuple[str, ...]


class PublicityChanged(Event):
    public: bool


class SourceShared(Event):
    """Its owner entered it in a contest of this organiser's."""

    organiser: str


class Deleted(Event):
    """Only its name is kept, for the matches that it played."""


EVENT_TYPES = Event.by_type()

"""What has happened on a ladder.

Events are stored for good. A new field needs a default, and no field is ever renamed.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import ClassVar, NamedTuple, TypeAlias

from cardhockey.contests.rules.hand_ins import HandIn, Verdict
from cardhockey.contests.rules.members import FromRoster
from cardhockey.engine import plain
from cardhockey.ids import Entrant
from cardhockey.ladders.rules.terms import Terms

Bot: TypeAlias = str  # bot:NAME for a house bot, and bot:upload.ID for a version


class Pair(NamedTuple):
    """One deal, played from both sides."""

    first: Bot
    second: Bot
    score: int  # the first's half points, from 0 to 4


class Faults(NamedTuple):
    moves: int = 0
    matches: int = 0
    problem: str | None = None  # what went wrong the first time

    def plus(self, later: "Faults") -> "Faults":
        return Faults(
            self.moves + later.moves, self.matches + later.matches, self.problem or later.problem
        )


@dataclass(frozen=True, slots=True)
class Event:
    type: ClassVar[str]


Events: TypeAlias = tuple[Event, ...]


@dataclass(frozen=True, slots=True)
class LadderCreated(Event):
    type = "ladder_created"
    terms: Terms
    organiser: str
    secret: str  # never shown: the ids of its matches follow from it


@dataclass(frozen=True, slots=True)
class MembersInvited(Event):
    type = "members_invited"
    members: tuple[Entrant, ...]


@dataclass(frozen=True, slots=True)
class MembersJoined(Event, FromRoster):
    """A player joined, or a roster was read."""

    type = "members_joined"
    members: tuple[Entrant, ...]


@dataclass(frozen=True, slots=True)
class MemberWithdrew(Event):
    """The results of their versions stay, so leaving and coming back is no second draw."""

    type = "member_withdrew"
    member: Entrant


@dataclass(frozen=True, slots=True)
class MemberErased(Event):
    """After the close: their result stays, and their source is no longer kept."""

    type = "member_erased"
    member: Entrant


@dataclass(frozen=True, slots=True)
class VersionEntered(Event):
    type = "version_entered"
    member: Entrant
    bot: HandIn
    verdict: Verdict


@dataclass(frozen=True, slots=True)
class VersionJudged(Event):
    """The check of a version that was entered without a verdict has ended."""

    type = "version_judged"
    member: Entrant
    submission: str
    verdict: Verdict


@dataclass(frozen=True, slots=True)
class VersionsReturned(Event):
    """A member is back, and so are their versions, apart from those `deleted` meanwhile."""

    type = "versions_returned"
    member: Entrant
    deleted: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class PairsPlayed(Event):
    """`losses` is how many lost matches of each of these versions are now stored."""

    type = "pairs_played"
    pairs: tuple[Pair, ...]
    faults: Mapping[Bot, Faults] = field(default_factory=dict)
    losses: Mapping[Bot, int] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class CloseMoved(Event):
    type = "close_moved"
    closes_at: int | None


@dataclass(frozen=True, slots=True)
class ExtensionSet(Event):
    type = "extension_set"
    member: Entrant
    until: int | None


@dataclass(frozen=True, slots=True)
class AssistantsNamed(Event):
    type = "assistants_named"
    players: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class FinalDrawn(Event):
    """No entry can change any more. The final is to be created under this id."""

    type = "final_drawn"
    tournament: str


@dataclass(frozen=True, slots=True)
class LadderClosed(Event):
    """The final exists, or there were too few versions for one."""

    type = "ladder_closed"
    final: str | None


@dataclass(frozen=True, slots=True)
class LadderDeleted(Event):
    type = "ladder_deleted"


EVENT_TYPES = plain.tagged_in(globals(), Event)

"""What has happened on a ladder."""

from collections.abc import Mapping
from dataclasses import field
from functools import lru_cache
from typing import NamedTuple, TypeAlias, cast

from cardhockey.contests.rules.hand_ins import HandIn, Verdict
from cardhockey.contests.rules.members import FromRoster
from cardhockey.contests.rules.results import Outcome
from cardhockey.engine import Score
from cardhockey.engine.events import Finish, Winner
from cardhockey.events import StoredEvent
from cardhockey.ids import Entrant
from cardhockey.ladders.rules.terms import Terms

Bot: TypeAlias = str  # bot:NAME for a house bot, and bot:upload.ID for a version


class Pair(NamedTuple):
    """One deal, played from both sides."""

    first: Bot
    second: Bot
    score: int  # the first's half points, from 0 to 4
    endings: tuple[str, ...] = ()  # with the first at home, then away. Formats 2 and 3 kept none


def ending_of(outcome: Outcome) -> str:
    """As text, which is quicker to read and a third of the size."""
    return f"{outcome.winner} {outcome.reason} {outcome.score.home} {outcome.score.away}"


@lru_cache(maxsize=8192)
def outcome_in(ending: str) -> Outcome:
    winner, reason, home, away = ending.split()
    return Outcome(cast("Winner", winner), cast("Finish", reason), Score(int(home), int(away)))


class Faults(NamedTuple):
    moves: int = 0
    matches: int = 0
    problem: str | None = None  # what went wrong the first time

    def plus(self, later: "Faults") -> "Faults":
        return Faults(
            self.moves + later.moves, self.matches + later.matches, self.problem or later.problem
        )


class Event(StoredEvent):
    pass


Events: TypeAlias = tuple[Event, ...]


class LadderCreated(Event):
    terms: Terms
    organiser: str
    secret: str  # never shown: the ids of its matches follow from it


class MembersInvited(Event):
    members: tuple[Entrant, ...]


class MembersJoined(Event, FromRoster):
    """A player joined, or a roster was read."""

    members: tuple[Entrant, ...]


class MemberWithdrew(Event):
    """The results of their versions stay, so leaving and coming back is no second draw."""

    member: Entrant


class MemberErased(Event):
    """After the close: their result stays, and their source is no longer kept."""

    member: Entrant


class VersionEntered(Event):
    member: Entrant
    bot: HandIn
    verdict: Verdict


class VersionJudged(Event):
    """The check of a version that was entered without a verdict has ended."""

    member: Entrant
    submission: str
    verdict: Verdict


class VersionsReturned(Event):
    """A member is back, and so are their versions, apart from those `deleted` meanwhile."""

    member: Entrant
    deleted: tuple[str, ...]


class PairsPlayed(Event):
    """The pairs' matches are numbered from `number`.

    Formats 2 and 3 kept only each version's first `losses`, and said how many it now had.
    """

    pairs: tuple[Pair, ...]
    faults: Mapping[Bot, Faults] = field(default_factory=dict)
    losses: Mapping[Bot, int] = field(default_factory=dict)
    number: int | None = None


class RatingsSettled(Event):
    """The ratings take in every result, and nothing is left to play until an entry comes."""


class CloseMoved(Event):
    closes_at: int | None


class FinalSized(Event):
    final_matches: int | None
    baseline_pairs: int


class ExtensionSet(Event):
    member: Entrant
    until: int | None


class AssistantsNamed(Event):
    players: tuple[str, ...]


class FinalDrawn(Event):
    """No entry can change any more. The final is to be created under this id."""

    tournament: str


class LadderClosed(Event):
    """Its last two tournaments exist, or there were too few versions for them."""

    final: str | None
    baseline_tournament: str | None = None


class LadderDeleted(Event):
    """The ladder is being removed from the store."""


EVENT_TYPES = Event.by_type()

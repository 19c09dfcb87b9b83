"""What has happened in a tournament."""

from collections.abc import Mapping
from dataclasses import field
from typing import Literal, NamedTuple, TypeAlias

from cardhockey.contests.rules.hand_ins import HandIn
from cardhockey.contests.rules.members import FromRoster
from cardhockey.contests.rules.results import NO_PAIRS, PairCounts
from cardhockey.engine import Score, Team
from cardhockey.engine.events import Finish, Winner
from cardhockey.events import StoredEvent
from cardhockey.ids import Entrant
from cardhockey.tournaments.rules.terms import Terms

Verdict: TypeAlias = Literal["h0", "h1"]
Ending: TypeAlias = Literal["completed", "verdict"]
Cancellation: TypeAlias = Literal["organiser", "too_few_entrants"]


class Style(NamedTuple):
    """How a side played in some matches."""

    digest: int  # of every move at the table. Those of several matches are added up
    like: tuple[Entrant, ...] = ()  # the house bots that would have played every one of its cards

    def plus(self, other: "Style") -> "Style":
        like = tuple(bot for bot in self.like if bot in other.like)
        return Style(self.digest + other.digest, like)


class Result(NamedTuple):
    """How a match ended. `attempt` counts the times that it was called off or played before."""

    number: int
    attempt: int
    winner: Winner | None  # None if both sides forfeited
    reason: Finish
    score: Score
    silent: tuple[Team, ...] = ()  # the remote sides that missed a turn and never moved
    walkover: bool = False
    idle: tuple[Team, ...] = ()  # the sides that made no move of their own, for whatever reason
    styles: tuple[Style, ...] = ()  # of home and away, if deals are common


class Event(StoredEvent):
    pass


Events: TypeAlias = tuple[Event, ...]


class TournamentCreated(Event):
    """The tournament and its terms."""

    terms: Terms
    organiser: str
    secret: str  # never shown: the matches' ids follow from it


class EntrantsInvited(Event):
    """A place is kept for each of these players until the start."""

    entrants: tuple[Entrant, ...]


class EntrantsEntered(Event, FromRoster):
    """Bots were added, a player accepted or registered, or a roster was read."""

    entrants: tuple[Entrant, ...]


class EntrantWithdrawn(Event):
    """An entrant declined, left or was removed. After the start it forfeits what remains."""

    entrant: Entrant


class AssistantsNamed(Event):
    """These players are the assistants, in place of any earlier ones."""

    players: tuple[str, ...]


class BotsHandedIn(Event):
    """Each member's new bot comes first, and then the earlier ones that may stand in for it."""

    bots: Mapping[Entrant, tuple[HandIn, ...]]


class BotTakenBack(Event):
    """A member no longer has a bot handed in."""

    entrant: Entrant


class StartMoved(Event):
    """The time at which it starts by itself was set, changed or cleared."""

    starts_at: int | None


class TournamentStarted(Event):
    """The entrants in seeding order, their partner, and whether each deal is played twice.

    The server plays `submissions` for their members. Those who are `left_out` have no bot to play.
    """

    entrants: tuple[Entrant, ...]
    partner: str
    mirrored: bool
    submissions: Mapping[Entrant, str] = field(default_factory=dict)
    left_out: tuple[Entrant, ...] = ()


class RoundPaired(Event):
    """Who meets whom. `annuls` names earlier pairings, by position from 0, that cease to count."""

    round: int
    pairings: tuple[tuple[Entrant, Entrant], ...]
    byes: tuple[Entrant, ...] = ()
    annuls: tuple[int, ...] = ()


class MatchesStarted(Event):
    """Matches with a remote entrant began."""

    numbers: tuple[int, ...]


class MatchesFinished(Event):
    """These matches now count."""

    results: tuple[Result, ...]
    played: int
    total: int


class MatchesReopened(Event):
    """These matches are to be played again, under new ids. Their results no longer count."""

    numbers: tuple[int, ...]


class MatchesRedealt(Event):
    """These mirrored matches get new deals, because anyone may have seen the old ones.

    If the tournament had ended, `seed_shown` is true, and no later deal follows from the seed.
    """

    numbers: tuple[int, ...]
    seed_shown: bool


class PaceChanged(Event):
    """These terms hold for the matches that begin from now on."""

    turn_seconds: float
    matches_at_once: int


class EntrantsRecalled(Event):
    """The matches of these absent entrants were put last. Now they are offered again."""

    entrants: tuple[Entrant, ...]


class WalkoversAwarded(Event):
    """These entrants, withdrawn or absent twice, forfeit the round's matches not yet begun."""

    entrants: tuple[Entrant, ...]


class EntrantDefaulted(Event):
    """An entrant was not there. It forfeits these `wins`, and its `byes` in these rounds."""

    entrant: Entrant
    wins: tuple[int, ...] = ()
    byes: tuple[int, ...] = ()


class EntrantEliminated(Event):
    """An entrant that has withdrawn from a knockout wins no tie from this round on."""

    entrant: Entrant
    round: int


class PairsTested(Event):
    """Where the sequential test stands."""

    pairs: PairCounts = NO_PAIRS
    llr: float = 0.0
    verdict: Verdict | None = None


class TournamentPaused(Event):
    """No match begins until the organiser resumes. Those under way are played out."""


class TournamentResumed(Event):
    """The pause is over."""


class TournamentFinished(Event):
    """The standings are final, unless the organiser has forfeits played again.

    The winner is the first in them who is not `passed_over`, if anyone is left and nobody is level.
    Without `shared_ranks`, as in earlier releases, the seeding separates those who are level.
    """

    reason: Ending
    passed_over: tuple[Entrant, ...] = ()
    shared_ranks: bool = False


class TournamentCancelled(Event):
    """Matches under way are abandoned. The results so far remain."""

    reason: Cancellation


class TournamentDeleted(Event):
    """The tournament is being removed from the store."""


EVENT_TYPES = Event.by_type()

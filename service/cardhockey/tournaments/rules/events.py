"""What has happened in a tournament.

Events are stored for good. A new field needs a default, and no field is ever renamed.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import ClassVar, Literal, NamedTuple, TypeAlias

from cardhockey.contests.rules.hand_ins import HandIn
from cardhockey.contests.rules.members import FromRoster
from cardhockey.contests.rules.results import NO_PAIRS, PairCounts
from cardhockey.engine import Score, Team, plain
from cardhockey.engine.events import Finish, Winner
from cardhockey.ids import Entrant
from cardhockey.tournaments.rules.terms import Terms

Verdict: TypeAlias = Literal["h0", "h1"]
Ending: TypeAlias = Literal["completed", "verdict"]
Cancellation: TypeAlias = Literal["organiser", "too_few_entrants"]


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


@dataclass(frozen=True, slots=True)
class Event:
    type: ClassVar[str]


Events: TypeAlias = tuple[Event, ...]


@dataclass(frozen=True, slots=True)
class TournamentCreated(Event):
    """The tournament and its terms."""

    type = "tournament_created"
    terms: Terms
    organiser: str
    secret: str  # never shown: the matches' ids follow from it


@dataclass(frozen=True, slots=True)
class EntrantsInvited(Event):
    """A place is kept for each of these players until the start."""

    type = "entrants_invited"
    entrants: tuple[Entrant, ...]


@dataclass(frozen=True, slots=True)
class EntrantsEntered(Event, FromRoster):
    """Bots were added, a player accepted or registered, or a roster was read."""

    type = "entrants_entered"
    entrants: tuple[Entrant, ...]


@dataclass(frozen=True, slots=True)
class EntrantWithdrawn(Event):
    """An entrant declined, left or was removed. After the start it forfeits what remains."""

    type = "entrant_withdrawn"
    entrant: Entrant


@dataclass(frozen=True, slots=True)
class AssistantsNamed(Event):
    """These players are the assistants, in place of any earlier ones."""

    type = "assistants_named"
    players: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class BotsHandedIn(Event):
    """Each member's new bot comes first, and then the earlier ones that may stand in for it."""

    type = "bots_handed_in"
    bots: Mapping[Entrant, tuple[HandIn, ...]]


@dataclass(frozen=True, slots=True)
class BotTakenBack(Event):
    """A member no longer has a bot handed in."""

    type = "bot_taken_back"
    entrant: Entrant


@dataclass(frozen=True, slots=True)
class StartMoved(Event):
    """The time at which it starts by itself was set, changed or cleared."""

    type = "start_moved"
    starts_at: int | None


@dataclass(frozen=True, slots=True)
class TournamentStarted(Event):
    """The entrants in seeding order, their partner, and whether each deal is played twice.

    The server plays `submissions` for their members. Those who are `left_out` have no bot to play.
    """

    type = "tournament_started"
    entrants: tuple[Entrant, ...]
    partner: str
    mirrored: bool
    submissions: Mapping[Entrant, str] = field(default_factory=dict)
    left_out: tuple[Entrant, ...] = ()


@dataclass(frozen=True, slots=True)
class RoundPaired(Event):
    """Who meets whom. `annuls` names earlier pairings, by position from 0, that cease to count."""

    type = "round_paired"
    round: int
    pairings: tuple[tuple[Entrant, Entrant], ...]
    byes: tuple[Entrant, ...] = ()
    annuls: tuple[int, ...] = ()


@dataclass(frozen=True, slots=True)
class MatchesStarted(Event):
    """Matches with a remote entrant began."""

    type = "matches_started"
    numbers: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class MatchesFinished(Event):
    """These matches now count."""

    type = "matches_finished"
    results: tuple[Result, ...]
    played: int
    total: int


@dataclass(frozen=True, slots=True)
class MatchesReopened(Event):
    """These matches are to be played again, under new ids. Their results no longer count."""

    type = "matches_reopened"
    numbers: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class MatchesRedealt(Event):
    """These mirrored matches get new deals, because anyone may have seen the old ones.

    If the tournament had ended, `seed_shown` is true, and no later deal follows from the seed.
    """

    type = "matches_redealt"
    numbers: tuple[int, ...]
    seed_shown: bool


@dataclass(frozen=True, slots=True)
class PaceChanged(Event):
    """These terms hold for the matches that begin from now on."""

    type = "pace_changed"
    turn_seconds: float
    matches_at_once: int


@dataclass(frozen=True, slots=True)
class EntrantsRecalled(Event):
    """The matches of these absent entrants were put last. Now they are offered again."""

    type = "entrants_recalled"
    entrants: tuple[Entrant, ...]


@dataclass(frozen=True, slots=True)
class WalkoversAwarded(Event):
    """These entrants, withdrawn or absent twice, forfeit the round's matches not yet begun."""

    type = "walkovers_awarded"
    entrants: tuple[Entrant, ...]


@dataclass(frozen=True, slots=True)
class EntrantDefaulted(Event):
    """An entrant was not there. It forfeits these `wins`, and its `byes` in these rounds."""

    type = "entrant_defaulted"
    entrant: Entrant
    wins: tuple[int, ...] = ()
    byes: tuple[int, ...] = ()


@dataclass(frozen=True, slots=True)
class EntrantEliminated(Event):
    """An entrant that has withdrawn from a knockout wins no tie from this round on."""

    type = "entrant_eliminated"
    entrant: Entrant
    round: int


@dataclass(frozen=True, slots=True)
class PairsTested(Event):
    """Where the sequential test stands."""

    type = "pairs_tested"
    pairs: PairCounts = NO_PAIRS
    llr: float = 0.0
    verdict: Verdict | None = None


@dataclass(frozen=True, slots=True)
class TournamentPaused(Event):
    """No match begins until the organiser resumes. Those under way are played out."""

    type = "tournament_paused"


@dataclass(frozen=True, slots=True)
class TournamentResumed(Event):
    """The pause is over."""

    type = "tournament_resumed"


@dataclass(frozen=True, slots=True)
class TournamentFinished(Event):
    """The standings are final, unless the organiser has forfeits played again.

    The winner is the first in them who is not `passed_over`, if anyone is left and nobody is level.
    Without `shared_ranks`, as in earlier releases, the seeding separates those who are level.
    """

    type = "tournament_finished"
    reason: Ending
    passed_over: tuple[Entrant, ...] = ()
    shared_ranks: bool = False


@dataclass(frozen=True, slots=True)
class TournamentCancelled(Event):
    """Matches under way are abandoned. The results so far remain."""

    type = "tournament_cancelled"
    reason: Cancellation


@dataclass(frozen=True, slots=True)
class TournamentDeleted(Event):
    """The tournament is being removed from the store."""

    type = "tournament_deleted"


EVENT_TYPES = plain.tagged_in(globals(), Event)

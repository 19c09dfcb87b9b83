"""What the API says about tournaments."""

from collections.abc import Mapping
from datetime import datetime
from typing import Annotated, Literal

from cardhockey.accounts.replies import Profile
from cardhockey.contests.replies import ContestResult, Estimate, Named, OwnTeam, Students
from cardhockey.contests.rules import hand_ins
from cardhockey.contests.rules.folders import SkippedFile
from cardhockey.contests.rules.results import PairCounts
from cardhockey.replies import Model
from cardhockey.text import snake_case
from cardhockey.tournaments.rules.entries import Part
from cardhockey.tournaments.rules.events import Cancellation, Ending, Event, Verdict
from cardhockey.tournaments.rules.state import EntryStatus
from cardhockey.tournaments.rules.summaries import Facts


class Entrant(Named):
    """`label` and `real_name` are from the roster. Only the staff and that entrant get them.

    One that is `left_out` had no accepted bot at the start. It is placed last, and plays no match.
    """

    status: EntryStatus | Literal["absent"]


class Standing(Named):
    """`forfeits` are among the losses, and `forfeit_wins` among the wins.

    The rating is in Elo, with a 95% interval. It is null until the entrant has a complete pair.
    `submission` is what the server played for a member. Only the staff get its `sha256`.
    """

    rank: int
    points: float
    matches: int
    wins: int
    draws: int
    losses: int
    forfeits: int
    forfeit_wins: int
    byes: int
    goals_for: int
    goals_against: int
    rating: float | None
    rating_low: float | None
    rating_high: float | None
    submission: str | None
    sha256: str | None


class SequentialTest(Model):
    """It stops when `llr` leaves `lower` to `upper`. `pairs` counts scores of 0 to 2 points."""

    elo0: float
    elo1: float
    alpha: float
    beta: float
    lower: float
    upper: float
    llr: float
    pairs: PairCounts
    verdict: Verdict | None


class TournamentSummary(Facts):
    organiser: Profile
    created_at: datetime
    starts_at: datetime | None

    @property
    def over(self) -> bool:
        return self.status in ("finished", "cancelled")


class Tournament(TournamentSummary):
    version: Annotated[int, "The number of events so far."]
    reason: Ending | Cancellation | None
    winner: Annotated[str | None, "The only one in `winners`, or else null."]
    winners: Annotated[
        tuple[str, ...], "At the end, the best placed who were there and have stayed."
    ]
    options: Mapping[str, bool]
    matches_per_pairing: int
    rounds: int
    round: Annotated[int, "From 1, and 0 before the start."]
    mirrored: Annotated[bool, "Whether each deal is played twice. Never with a remote player."]
    seed: Annotated[str | None, "Null unless it is mirrored, and over or yours."]
    partner: Annotated[str, "`self`, or the house bot that partners every entrant."]
    turn_seconds: float
    matches_at_once: int
    max_entrants: int
    uploads_only: bool | None
    move_fuel: int | None
    memory_mb: int | None
    assistants: tuple[str, ...]
    ladder: Annotated[str | None, "The ladder that closed with this, for as long as it exists."]
    common_deals: Annotated[bool, "Whether every pairing plays the same deals, as in a final."]
    panel: Annotated[tuple[str, ...], "Entrants that are only opponents. They are listed last."]
    held_up: Annotated[str | None, "Why its uploaded bots cannot play just now."]
    estimate: Estimate
    awaits_entrants: Annotated[bool, "Replayed forfeits wait for both sides to be connected."]
    tie_break: Annotated[tuple[str, ...], "What orders the standings, first things first."]
    sprt: SequentialTest | None
    entrants: Annotated[tuple[Entrant, ...], "In seeding order."]
    standings: Annotated[tuple[Standing, ...], "Best first. Equal results share a rank."]
    own_team: OwnTeam
    standings_played: Annotated[
        int,
        "How many matches the standings count. While a large tournament runs, they can be a"
        " few seconds behind `played`.",
    ]


class Pairing(Model):
    """With a bye the second entrant is null. A knockout's slot s feeds the next round's s // 2."""

    slot: int
    entrants: tuple[str | None, str | None]
    points: tuple[float, float]
    goals: tuple[int, int]
    played: int
    total: int
    winner: str | None


class Round(Model):
    round: int
    pairings: list[Pairing]
    byes: list[str]


class EntrantPresence(Entrant):
    """`connected`: it was seen in the last 90 seconds and has not closed its last socket since, or
    is a bot of the server's. Once a program has waited for a player's turns, only that counts.

    `last_seen` is good to 20 seconds. It is null after a day, and until an invitation is accepted.
    """

    connected: bool
    last_seen: datetime | None


class Presence(Model):
    """In seeding order."""

    entrants: list[EntrantPresence]


# These events are shown otherwise than they are stored: without secrets, and with matches' ids.
class TournamentCreated(Model):
    """The tournament was created. Its terms are in its view."""

    organiser: str


class EntrantsEntered(Model):
    """Bots were added, a player accepted or registered, or a roster was read."""

    entrants: tuple[str, ...]


class BotsHandedIn(Model):
    """One or more bots were handed in. The entries say whose, to those who may know."""


class BotTakenBack(Model):
    """A bot that was handed in was taken back."""


class StartMoved(Model):
    """The time at which it starts by itself was set, changed or cleared."""

    starts_at: datetime | None


class MatchesFinished(Model):
    """These matches now count."""

    results: list[ContestResult]
    played: int
    total: int


_SHOWN = TournamentCreated, EntrantsEntered, BotsHandedIn, BotTakenBack, StartMoved, MatchesFinished
SHOWN_EVENTS: Mapping[str, type[Model]] = {snake_case(kind.__name__): kind for kind in _SHOWN}


class TournamentEvents(Model):
    events: list[Event]
    version: Annotated[int, "Pass it as `after`. A long history comes in parts."]


class HandedIn(Model):
    """A submission. Its `status` is for the contest's game, and `problem` says why it is rejected.

    `handed_in_by` is the member or one of the staff, as `player:ID`. Its owner finds the whole
    report at `/v1/submissions/ID`.
    """

    id: str
    sha256: str
    status: hand_ins.Verdict
    problem: str | None
    handed_in_at: datetime
    handed_in_by: str


class TournamentEntry(Named):
    """`plays` is how the member takes part or, before the start, would if it were now.

    `submission` is the bot that plays: the latest that is accepted. `latest` was handed in last.
    """

    plays: Part
    submission: HandedIn | None
    latest: HandedIn | None
    is_team: bool
    students: Students


class FolderEntry(TournamentEntry):
    """`file` is the member's in this folder, or null if it has none that is used.

    With `kept_own` it has one, but the bot that the member handed in was kept.
    """

    file: str | None
    kept_own: bool


class FolderReport(Model):
    """Every member from a roster, and each file that was not handed in, with the reason."""

    items: tuple[FolderEntry, ...]
    next: str | None
    skipped: tuple[SkippedFile, ...]

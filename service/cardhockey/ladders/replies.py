"""What the API says about ladders."""

from collections.abc import Mapping
from datetime import datetime
from typing import Annotated, TypeAlias

from cardhockey.contests.replies import ContestResult, Estimate, Named, OwnTeam, Students
from cardhockey.contests.rules.folders import SkippedFile
from cardhockey.contests.rules.hand_ins import Verdict
from cardhockey.ladders.rules.events import Event, LadderClosed, RatingsSettled
from cardhockey.ladders.rules.state import MemberStatus, Status
from cardhockey.ladders.rules.summaries import Facts
from cardhockey.replies import Model


class LadderSummary(Facts):
    """It is `closing` from `closes_at` until extensions have run out and checks have ended."""

    created_at: datetime
    closes_at: datetime | None
    closed_at: datetime | None
    status: Status


class LadderStanding(Named):
    """Ratings are in Elo above the anchor, and null until the first pair has been played.

    Equal ratings share a rank. `rank` counts house bots too, and `member_rank` does not. That and
    `submission` are null for a house bot. With `level_with_next`, the results so far cannot tell
    this row from the one below it. `rating_low` and `rating_high` say how far it is from the
    anchor. To compare it with other members, use `rating_margin`: the 95% margin each way, without
    the doubt that moves them all together.
    """

    rank: int
    member_rank: int | None
    submission: str | None
    rating: float | None
    rating_low: float | None
    rating_high: float | None
    rating_margin: float | None
    provisional: bool
    level_with_next: bool
    pairs: int
    faulting: bool


class FinalEstimate(Estimate):
    """The final and the matches against the baselines, if the ladder closed now.

    A margin is how far a version's share of the points may be from its true one, 95% of the time.
    """

    final_margin: Annotated[float | None, "Null with one version, since there is no final."]
    baseline_margin: float


class LadderEstimate(Estimate):
    """Until every version is settled. After the close, that includes the last two tournaments."""

    final: Annotated[FinalEstimate | None, "Null with no version, and after the close."]


class Ladder(LadderSummary):
    """`final` and `baseline_tournament` are tournaments' ids, from the close on.

    `played` counts pairs.

    `held_up` says why its bots cannot be checked or played just now, if they cannot.
    """

    options: Mapping[str, bool]
    move_fuel: int | None
    memory_mb: int | None
    anchor: str
    baselines: tuple[str, ...]
    baseline_pairs: int
    final_matches: Annotated[int, "For each version, as nearly as the final's format allows."]
    baseline_tournament: str | None
    assistants: tuple[str, ...]
    played: int
    settled: Annotated[bool, "Whether nothing is left to play or to rate, until an entry comes."]
    version: Annotated[int, "The number of events so far."]
    matches_kept_since: Annotated[
        datetime, "Every later match is kept. Of earlier ones, only some losses are."
    ]
    held_up: str | None
    estimate: LadderEstimate
    own_team: OwnTeam
    standings: tuple[LadderStanding, ...]


class BaselineScore(Model):
    """A version's share of the points on the ladder, from 0 to 1, with its 95% interval."""

    baseline: str
    name: str
    score: float | None
    low: float | None
    high: float | None
    matches: int


class SamePlay(Model):
    """Entries that made the same moves throughout, and the house bots that would have too."""

    entrants: tuple[Named, ...]
    house_bots: tuple[str, ...]


_Number: TypeAlias = Annotated[int, "From 1, in the order that they were first entered."]
_Deleted: TypeAlias = Annotated[bool, "Whether its upload has been deleted since."]


class LadderVersion(Model):
    """`problem` says why it was rejected, or what went wrong at its first fault."""

    id: str
    sha256: str
    status: Verdict
    entered_at: datetime
    handed_in_by: str
    current: bool
    rating: float | None
    rating_low: float | None
    rating_high: float | None
    provisional: bool
    pairs: int
    faults: int
    faulting: bool
    problem: str | None
    baselines: tuple[BaselineScore, ...]
    number: _Number
    deleted: _Deleted


class LadderEntry(Named):
    """`submission` is the version that plays, and `latest` was entered last.

    `deadline` is the member's own, with any extension.
    """

    status: MemberStatus
    deadline: datetime | None
    submission: LadderVersion | None
    latest: LadderVersion | None
    is_team: bool
    students: Students


class LadderFolderEntry(LadderEntry):
    """`file` is the member's in this folder, unless it has none or they `kept_own`."""

    file: str | None
    kept_own: bool


class LadderFolderReport(Model):
    """Every member from a roster, and each file that was not handed in, with the reason."""

    items: tuple[LadderFolderEntry, ...]
    next: str | None
    skipped: tuple[SkippedFile, ...]


class LadderLoss(Model):
    """`id` is a match's. Its replay and its logs are at the usual routes."""

    id: str
    submission: str
    opponent: str
    opponent_name: str
    goals_for: int
    goals_against: int
    reason: str | None


class LadderRating(Model):
    """How one version rated on one ladder."""

    ladder: str
    ladder_name: str
    submission: str
    name: str
    entered_at: datetime
    current: bool
    rating: float | None
    rating_low: float | None
    rating_high: float | None
    provisional: bool
    pairs: int
    number: _Number
    deleted: _Deleted


# A ladder's events are shown otherwise than they are stored, since most are a member's own affair.
class LadderCreated(Model):
    """The ladder was created. Its terms are in its view."""

    organiser: str


class LadderChanged(Model):
    """Its members, their versions or a deadline changed. Read again whatever you show."""


class LadderMatchesFinished(Model):
    """These matches now count."""

    results: list[ContestResult]


SHOWN_EVENTS: Mapping[str, type] = {
    "ladder_created": LadderCreated,
    "ladder_changed": LadderChanged,
    "matches_finished": LadderMatchesFinished,
    "ratings_settled": RatingsSettled,
    "ladder_closed": LadderClosed,
}


class LadderEvents(Model):
    events: list[Event]
    version: Annotated[int, "Pass it as `after`. A long history comes in parts."]

"""What can be asked about ladders, and what the API says of them."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, get_args

from marshmallow import fields

from cardhockey.bots.house import HOUSE_BOTS
from cardhockey.contests.routes.schemas import Deadline, Named, Withdrawal, member_field
from cardhockey.contests.rules.folders import SkippedFile
from cardhockey.contests.rules.hand_ins import Verdict
from cardhockey.contests.rules.members import Registration
from cardhockey.contests.use_cases.terms import MAX_NAME_LENGTH
from cardhockey.engine.commands import Visibility
from cardhockey.engine.rulesets import RULESETS
from cardhockey.http.derived import schema_for
from cardhockey.http.fields import (
    FUEL_FORM,
    LEAST_MEMORY_MB,
    MEMORY_FORM,
    MOVE_FUEL,
    NAME_FORM,
    Choice,
    Choices,
    Options,
    PageQuery,
    Text,
    Whole,
    entrant_field,
)
from cardhockey.http.schemas import Input, about, page_of
from cardhockey.ladders.rules.state import MemberStatus, Status


class NewLadder(Input):
    name = Text(metadata=NAME_FORM | {"maxLength": MAX_NAME_LENGTH})
    ruleset = Choice(list(RULESETS), metadata=about("The default is `classic`."))
    options = fields.Nested(Options)
    registration = Choice(
        get_args(Registration), metadata=about("With `open`, anyone who has the id may join.")
    )
    visibility = Choice(
        get_args(Visibility),
        metadata=about("`unlisted`, the default, is open to anyone who has its id."),
    )
    closes_at = Deadline("It closes by itself at this time.")
    house_bots = fields.List(
        Choice([f"bot:{bot}" for bot in HOUSE_BOTS]),
        metadata=about("The default is all but the expert. `bot:greedy` always takes part."),
    )
    move_fuel = Whole(*MOVE_FUEL, metadata=about("A version's fuel for a move.") | FUEL_FORM)
    memory_mb = Whole(LEAST_MEMORY_MB, metadata=about("Its memory for a seat.") | MEMORY_FORM)

    def on_bind_field(self, field_name: str, field_obj: fields.Field[Any]) -> None:
        field_obj.allow_none = True  # typed clients send null for a term that is not set


class LadderInvitations(Input):
    entrants = fields.List(entrant_field("`player:ID`."), required=True)


class LadderWithdrawal(Withdrawal):
    pass


class NewClose(Input):
    closes_at = Deadline(
        "With null, it waits to be closed by hand.", required=True, allow_none=True
    )


class Extension(Input):
    entrant = member_field(required=True)
    until = Deadline("Null takes the extension back.", required=True, allow_none=True)


class LaddersQuery(PageQuery):
    status = Choices(get_args(Status))


class MemberQuery(Input):
    entrant = member_field(load_default="me")


class LossesQuery(MemberQuery):
    submission = Text(str.strip, metadata=about("Which version. The default is the current one."))


@dataclass(frozen=True, slots=True)
class LadderSummary:
    """It is `closing` from `closes_at` until extensions have run out and checks have ended."""

    id: str
    name: str
    ruleset: str
    status: Status
    registration: Registration
    visibility: Visibility
    organiser: str
    member_count: int
    final: str | None
    created_at: str
    closes_at: str | None
    closed_at: str | None


@dataclass(frozen=True, slots=True)
class LadderStanding(Named):
    """Ratings are in Elo above the anchor, and null until the first pair has been played.

    Equal ratings share a rank. `rank` counts house bots too, and `member_rank` does not. That and
    `submission` are null for a house bot. With `level_with_next`, the results so far cannot tell
    this row from the one below it.
    """

    rank: int
    member_rank: int | None
    submission: str | None
    rating: float | None
    rating_low: float | None
    rating_high: float | None
    provisional: bool
    level_with_next: bool
    pairs: int
    faulting: bool


@dataclass(frozen=True, slots=True)
class Ladder(LadderSummary):
    """`final` is a tournament's id. `played` counts pairs.

    `held_up` says why its bots cannot be checked or played just now, if they cannot.
    """

    options: Mapping[str, bool]
    move_fuel: int | None
    memory_mb: int | None
    anchor: str
    assistants: list[str]
    played: int
    held_up: str | None
    standings: list[LadderStanding]


@dataclass(frozen=True, slots=True)
class LadderVersion:
    """`problem` says why it was rejected, or what went wrong at its first fault."""

    id: str
    sha256: str
    status: Verdict
    entered_at: str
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


@dataclass(frozen=True, slots=True)
class LadderEntry(Named):
    """`submission` is the version that plays, and `latest` was entered last.

    `deadline` is the member's own, with any extension.
    """

    status: MemberStatus
    deadline: str | None
    submission: LadderVersion | None
    latest: LadderVersion | None


@dataclass(frozen=True, slots=True)
class LadderFolderEntry(LadderEntry):
    """`file` is the member's in this folder, unless it has none or they `kept_own`."""

    file: str | None
    kept_own: bool


@dataclass(frozen=True, slots=True)
class LadderFolderReport:
    """Every member from a roster, and each file that was not handed in, with the reason."""

    items: list[LadderFolderEntry]
    next: str | None
    skipped: list[SkippedFile]


@dataclass(frozen=True, slots=True)
class LadderLoss:
    """`id` is a match's. Its replay and its logs are at the usual routes."""

    id: str
    submission: str
    opponent: str
    opponent_name: str
    goals_for: int
    goals_against: int
    reason: str | None


LadderPage = page_of("LadderPage", schema_for(LadderSummary))
EntryPage = page_of("LadderEntryPage", schema_for(LadderEntry))
VersionPage = page_of("LadderVersionPage", schema_for(LadderVersion))
LossPage = page_of("LadderLossPage", schema_for(LadderLoss))

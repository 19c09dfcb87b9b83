"""What the API says about the members and the matches of any contest."""

from datetime import datetime
from math import ceil
from typing import Annotated, Literal, TypeAlias

from cardhockey.contests.rules.costs import Work
from cardhockey.contests.rules.rosters.skipping import SkippedRow
from cardhockey.engine import Score
from cardhockey.engine.events import Finish, Winner
from cardhockey.matches.replies import Comeback
from cardhockey.matches.rules.highlights import Highlight
from cardhockey.replies import Model

# Where a member's account comes from. One that is `entered` or `withdrawn` stays as it is.
Source: TypeAlias = Literal["new", "carried", "returning", "entered", "withdrawn"]


class Named(Model):
    entrant: str
    name: str
    avatar: str
    label: str | None
    real_name: str | None


class Estimate(Model):
    """What is left to play, and how long that takes if the workers have nothing else to do."""

    matches_left: int
    seconds_left: Annotated[
        int | None,
        "From what its bots have cost. Null until one has played, or with remote players.",
    ]

    @staticmethod
    def of(work: Work, workers: int) -> "Estimate":
        seconds = None if work.seconds is None else ceil(work.seconds / workers)
        return Estimate(round(work.matches), seconds)


class Student(Model):
    """`entrant` is their own account. A teammate is not shown their `label`."""

    entrant: str
    label: str | None
    real_name: str | None


Students: TypeAlias = Annotated[tuple[Student, ...], "Those who act for it."]


OwnTeam: TypeAlias = Annotated[str | None, "The entrant that you act for, if you are in a team."]


class RosterAccount(Model):
    """`token` is null unless this request opened the account. For the others, make links.

    `id` is the student's own account. `name` and `entrant` are their team's, if they have one.
    """

    label: str
    name: str
    id: str
    entrant: str
    token: str | None
    real_name: str | None
    team: str | None


class SignInLink(Model):
    """`link` signs the student in once, and opens the contest. So does `code`, for a program."""

    label: str
    real_name: str | None
    address: str | None
    link: str
    code: str
    expires_at: datetime
    entrant: str
    name: str


class RosterMember(Model):
    """`account` says whether one would be opened, carried over, entered again or left as it is."""

    label: str
    name: str
    account: Source
    real_name: str | None
    team: str | None


class RosterReport(Model):
    """How a file was read."""

    items: tuple[Model, ...]
    next: Annotated[str | None, "Always null: the list is whole."]
    label_column: Annotated[str | None, "The heading of the labels. Null with no file."]
    name_column: Annotated[str | None, "That of the public names. Null if none gave any."]
    skipped: Annotated[tuple[SkippedRow, ...], "Each row that was not entered, and why."]
    notes: Annotated[tuple[str, ...], "Anything else that the organiser should know."]
    team_column: Annotated[str | None, "The heading of the teams, if any."]
    likely_team_column: Annotated[str | None, "One that looks like teams, and was not chosen."]


class Roster(RosterReport):
    items: tuple[RosterAccount, ...]


class RosterPreview(RosterReport):
    items: tuple[RosterMember, ...]


class Cell(Model):
    points: float
    matches: int
    wins: int
    draws: int
    losses: int
    goals_for: int
    goals_against: int


class Crosstable(Model):
    """Row against column, both in the order of `entrants`. Null if they have not been paired."""

    entrants: list[str]
    cells: list[list[Cell | None]]


class ContestResult(Model):
    """`home` and `away` are entrants. An `annulled` match no longer counts.

    A finished match with no `winner` was forfeited by both sides. A ladder has only one round.
    """

    id: str
    number: int
    round: int
    home: str
    away: str
    status: Literal["playing", "finished"]
    winner: Winner | None
    reason: Finish | None
    score: Score | None
    walkover: bool
    annulled: bool


class ContestMatch(ContestResult):
    twin: Annotated[str | None, "The id of the match with the same deal and the sides swapped."]
    highlights: tuple[Highlight, ...]
    comeback: Comeback
    ended_at: datetime | None


class Twin(Model):
    """The versions are those of the first card that differs. They are null if none does."""

    id: str
    version: Annotated[int | None, "In the match that was asked about."]
    twin_version: int | None


class TwinOffer(Model):
    twin: Annotated[Twin | None, "Null if the deal was not played twice."]

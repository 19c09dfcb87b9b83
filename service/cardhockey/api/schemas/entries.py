"""The bots that members hand in."""

from dataclasses import dataclass

from cardhockey.api.schemas.base import Input, about, page_of
from cardhockey.api.schemas.derived import schema_for
from cardhockey.api.schemas.forgiving import Text
from cardhockey.api.schemas.rosters import flag
from cardhockey.api.schemas.tournament_views import Named
from cardhockey.submissions.folders import SkippedFile
from cardhockey.submissions.hand_ins import Verdict
from cardhockey.tournaments.entries import Part


class NewEntry(Input):
    submission = Text(str.strip, required=True, metadata=about("The id of one of your own."))


@dataclass(frozen=True, slots=True)
class HandedIn:
    """A submission. Its `status` is for this event's game, and `problem` says why it is rejected.

    `handed_in_by` is the member or the organiser, as `player:ID`. Its owner finds the whole
    report at `/v1/submissions/ID`.
    """

    id: str
    sha256: str
    status: Verdict
    problem: str | None
    handed_in_at: str
    handed_in_by: str


@dataclass(frozen=True, slots=True)
class TournamentEntry(Named):
    """`plays` is how the member takes part or, before the start, would if it were now.

    `submission` is the bot that plays: the latest that is accepted. `latest` was handed in last.
    """

    plays: Part
    submission: HandedIn | None
    latest: HandedIn | None


EntryPage = page_of("TournamentEntryPage", schema_for(TournamentEntry))


class FolderQuery(Input):
    preview = flag("Say whose each file is, and upload nothing.")
    replace = flag("Replace the bots that members handed in themselves, too.")


@dataclass(frozen=True, slots=True)
class FolderEntry(TournamentEntry):
    """`file` is the member's in this folder, or null if it has none that is used.

    With `kept_own` it has one, but the bot that the member handed in was kept.
    """

    file: str | None
    kept_own: bool


@dataclass(frozen=True, slots=True)
class FolderReport:
    """Every member from a roster, and each file that was not handed in, with the reason."""

    items: list[FolderEntry]
    next: str | None
    skipped: list[SkippedFile]

"""What the API says about uploaded bots."""

from datetime import datetime
from typing import Annotated, ClassVar, TypeAlias

from cardhockey.engine.plain import Words
from cardhockey.engine.rulesets import RULESETS
from cardhockey.replies import Model
from cardhockey.submissions.rules.reports import CheckReport
from cardhockey.submissions.rules.state import Status

_Game: TypeAlias = Annotated[str, Words(list(RULESETS))]


class Submission(Model):
    """One uploaded version of a bot."""

    id: str
    name: str
    owner: Annotated[str, "A player's id."]
    sha256: Annotated[str, "Of the file."]
    size: Annotated[int, "Of the file, in bytes."]
    status: Status
    entrant: Annotated[str, "What to put in `seats` or `entrants`."]
    rulesets: Annotated[tuple[_Game, ...], "The games that it is accepted for."]
    public: bool
    created_at: datetime
    note: Annotated[str | None, "For the owner only."]
    report: Annotated[CheckReport | None, "For the owner and their team. Null during the check."]

    optional: ClassVar[tuple[str, ...]] = ("note", "report")
    nullable = ("report",)


class OwnSubmission(Submission):
    """As its owner gets it, with a `report` even if that is null."""

    optional = ("note",)

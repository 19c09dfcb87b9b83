"""What the owner of a submission is told: the report of its check, and its logs."""

from cardhockey.engine import Seat
from cardhockey.engine.commands import Substitution
from cardhockey.replies import Model


class CheckFinding(Model, kw_only=True):
    """A fault or a warning. `position` is what the bot saw, and `output` what it printed there."""

    title: str
    kind: str | None  # of fault, as in docs/sandbox.md. None for a warning
    detail: str
    ruleset: str | None = None  # None if the bot did not load
    position: str | None = None
    output: str = ""


class BudgetUse(Model, kw_only=True):
    """The budget of the check, and the most that the bot used of it."""

    move_fuel: int
    move_fuel_used: int
    load_fuel: int
    load_fuel_used: int
    memory_mb: int
    memory_mb_used: int


class CheckReport(Model, kw_only=True):
    """How a bot did in its check. `text` says all of it, for a person to read."""

    summary: str
    file: str | None = None  # the one that plays, by its path if it is in an archive
    rulesets: tuple[str, ...] = ()  # those that it played without a fault
    findings: tuple[CheckFinding, ...] = ()
    budget: BudgetUse | None = None
    text: str


class LoggedFault(Model):
    """`reason` is what the match's event says, and `kind` is more precise."""

    reason: Substitution
    kind: str
    detail: str


class LoggedTurn(Model):
    """What a bot printed, or did wrong, when it was shown this version of the match."""

    version: int
    output: str = ""
    fault: LoggedFault | None = None


class SeatLog(Model):
    """One seat's turns that have something to show. Past the size limit it is `truncated`."""

    seat: Seat
    submission: str
    name: str
    turns: tuple[LoggedTurn, ...]
    truncated: bool

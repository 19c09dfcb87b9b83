"""The bots that a member has handed in to a contest of any kind, and which of them counts."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Literal, TypeAlias

# What a submission's check says of it for the contest's game.
Verdict: TypeAlias = Literal["checking", "accepted", "rejected", "deleted"]
Verdicts: TypeAlias = Mapping[str, Verdict]  # by submission


@dataclass(frozen=True, slots=True)
class HandIn:
    """This is stored for good, in events."""

    submission: str
    sha256: str
    at: int
    by_organiser: bool = False  # or by an assistant
    assistant: str | None = None
    student: str | None = None  # who handed it in for their team, as an entrant

    def sender(self, member: str, organiser: str) -> str:
        return (
            f"player:{self.assistant or organiser}" if self.by_organiser else self.student or member
        )

    def repeats(self, earlier: "HandIn") -> bool:
        return (self.submission, self.by_organiser) == (earlier.submission, earlier.by_organiser)


def best_of(latest_first: Iterable[HandIn], verdicts: Verdicts) -> HandIn | None:
    """The latest that is accepted, or may yet be."""
    return next((each for each in latest_first if _is_alive(each, verdicts)), None)


def has_own(latest_first: Iterable[HandIn], verdicts: Verdicts) -> bool:
    """Whether the bot that counts, or may yet, is one that the member handed in."""
    best = best_of(latest_first, verdicts)
    return best is not None and not best.by_organiser


def worth_keeping(latest_first: Iterable[HandIn], verdicts: Verdicts) -> tuple[HandIn, ...]:
    """The latest, and the earlier ones that could yet count in its place."""
    kept: dict[str, HandIn] = {}
    for each in latest_first:
        if not kept or _is_alive(each, verdicts):
            kept.setdefault(each.submission, each)
        if verdicts[each.submission] == "accepted":
            break
    return tuple(kept.values())


def _is_alive(bot: HandIn, verdicts: Verdicts) -> bool:
    return verdicts[bot.submission] in ("accepted", "checking")

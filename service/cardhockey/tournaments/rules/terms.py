"""The terms on which a tournament is played. They are stored for good, as its first event."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

from cardhockey.contests.rules.state import ContestTerms
from cardhockey.ids import Entrant

FormatId: TypeAlias = Literal["round_robin", "swiss", "knockout", "head_to_head", "panel"]

SELF = "self"  # as `partner`: each entrant holds both seats of its side
DEFAULT_PARTNER = "bot:counter"
FAULT_LIMIT = 3


@dataclass(frozen=True, slots=True)
class Sprt:
    """A test of whether the first entrant is `elo1` stronger than the second, or only `elo0`."""

    elo0: float = 0.0
    elo1: float = 20.0
    alpha: float = 0.05  # the chance of a false h1
    beta: float = 0.05  # the chance of a false h0


@dataclass(frozen=True, slots=True, kw_only=True)
class Terms(ContestTerms):
    name: str = "Tournament"
    format: FormatId = "round_robin"
    matches_per_pairing: int = 10
    rounds: int | None = None  # of a Swiss; by default enough to leave one unbeaten entrant
    sprt: Sprt | None = None
    seed: str | None = None
    partner: str | None = None  # by default it depends on whether anyone plays remotely
    turn_seconds: float = 10.0
    matches_at_once: int = 4
    max_entrants: int | None = None  # by default as many as the server's limits allow
    starts_at: int | None = None  # milliseconds since 1970
    uploads_only: bool | None = None  # by default it is judged for each member, at the start
    # These two are for a ladder's last tournaments.
    common_deals: bool = False  # every pairing plays the same ones
    panel: tuple[Entrant, ...] | None = None  # the bots that each other entrant plays

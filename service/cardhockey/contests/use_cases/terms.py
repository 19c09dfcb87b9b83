"""Creating a contest of any kind, and moving its deadline."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, TypeVar

from cardhockey.accounts.rules.players import Caller, clean_name
from cardhockey.accounts.use_cases import limits
from cardhockey.contests.rules.state import ContestTerms, S
from cardhockey.contests.store import Contests
from cardhockey.contests.use_cases.kinds import Kind
from cardhockey.engine.refusals import Invalid
from cardhockey.service import Service
from cardhockey.store.repository import E
from cardhockey.submissions.use_cases.uploading import budget

T = TypeVar("T", bound=ContestTerms)

MAX_NAME_LENGTH = 100
_CLOCK_SLACK_MS = 60_000


def check_to_come(service: Service, field: str, time: int | None) -> None:
    if time is not None and time < service.now() - _CLOCK_SLACK_MS:
        raise Invalid(field, "that time has passed. With no offset, a time is in UTC")


def checked(service: Service, kind: Kind[S, E], asked: T) -> T:
    """The budget is written out, so that the matches repeat whatever the default becomes."""
    check_to_come(service, kind.deadline, getattr(asked, kind.deadline))
    chosen = budget(service, asked.move_fuel, asked.memory_mb)
    name = clean_name(asked.name, MAX_NAME_LENGTH)
    return replace(asked, name=name, move_fuel=chosen.move_fuel, memory_mb=chosen.memory_mb)


def charge_for_new(service: Service, store: Contests[Any, Any], organiser: str) -> None:
    config, held = service.config, store.lists.size(f"open:{organiser}")
    limits.check_room(service, f"open {store.kind}s", held, config.max_open_tournaments)
    limits.spend(service, f"new {store.kind}s", organiser, config.matches_per_hour)


def reschedule(service: Service, kind: Kind[S, E], caller: Caller, id_: str, at: int | None) -> S:
    def decide(state: S) -> Sequence[E]:
        decided = kind.move_deadline(state, at)
        check_to_come(service, kind.deadline, at)
        return decided

    return kind.manage(service, caller, id_, decide)

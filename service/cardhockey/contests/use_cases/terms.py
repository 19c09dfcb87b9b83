"""The terms that a contest of any kind is created with."""

from typing import Any

from cardhockey.accounts.rules.players import clean_name
from cardhockey.accounts.use_cases import limits
from cardhockey.contests.store import Contests
from cardhockey.engine.refusals import Invalid
from cardhockey.service import Service
from cardhockey.submissions.rules.state import Budgeted
from cardhockey.submissions.use_cases.uploading import budget

MAX_NAME_LENGTH = 100
_CLOCK_SLACK_MS = 60_000


def check_to_come(service: Service, field: str, time: int | None) -> None:
    if time is not None and time < service.now() - _CLOCK_SLACK_MS:
        raise Invalid(field, "that time has passed. With no offset, a time is in UTC")


def common_terms(service: Service, name: str, asked: Budgeted) -> dict[str, Any]:
    """The budget is written out, so that the matches repeat whatever the default becomes."""
    chosen = budget(service, asked.move_fuel, asked.memory_mb)
    name = clean_name(name, MAX_NAME_LENGTH)
    return {"name": name, "move_fuel": chosen.move_fuel, "memory_mb": chosen.memory_mb}


def charge_for_new(service: Service, store: Contests[Any, Any], organiser: str) -> None:
    config, held = service.config, store.lists.size(f"open:{organiser}")
    limits.check_room(service, f"open {store.kind}s", held, config.max_open_tournaments)
    limits.spend(service, f"new {store.kind}s", organiser, config.matches_per_hour)

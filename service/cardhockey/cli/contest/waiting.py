"""Waiting for something in a contest of any kind."""

from collections.abc import Iterator
from typing import Any, TypeVar

from cardhockey.client import Ladder, Tournament
from cardhockey.client.connection import LONG_POLL_SECONDS
from cardhockey.client.contests import Contests

View = TypeVar("View", bound=Ladder | Tournament)


def as_it_changes(
    contests: Contests[Any, Any, Any, Any], view: View, *, seconds: float = LONG_POLL_SECONDS
) -> Iterator[View]:
    """This view, and then a new one whenever there are events or `seconds` pass with none."""
    while True:
        yield view
        contests.events(view.id, after=view.version, wait=seconds)
        view = contests.get(view.id)

"""Waiting for something in a contest of any kind."""

from collections.abc import Iterator
from typing import Any, TypeVar

from cardhockey.client import Ladder, Tournament
from cardhockey.client.connection import LONG_POLL_SECONDS
from cardhockey.client.contests import Contests

View = TypeVar("View", bound=Ladder | Tournament)


def as_it_changes(contests: Contests[Any, Any, Any, Any], view: View) -> Iterator[View]:
    """This view, and then a new one whenever there are events or a long poll ends with none."""
    while True:
        yield view
        contests.events(view.id, after=view.version, wait=LONG_POLL_SECONDS)
        view = contests.get(view.id)

"""A tournament's part in what happens to its matches and its bots."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial

from cardhockey.accounts.rules.players import SERVICE
from cardhockey.engine import Refusal
from cardhockey.matches.rules.history import History
from cardhockey.paging import id_at
from cardhockey.service import Service
from cardhockey.store.due import Task
from cardhockey.submissions.rules.state import Submission
from cardhockey.tournaments.rules import decisions
from cardhockey.tournaments.rules.fixtures import deals_to_come
from cardhockey.tournaments.rules.terms import Terms
from cardhockey.tournaments.store.repository import directing
from cardhockey.tournaments.use_cases.changes import TOURNAMENT


def count_result(history: History) -> Iterator[Task]:
    """Whoever plays a match whole, with no clock, reports its result without this."""
    setup = history.match.setup
    if setup.tournament and setup.turn_seconds:
        yield directing(setup.tournament)


def withdraw_bot(service: Service, submission: Submission) -> None:
    withdraw = partial(decisions.withdraw, entrant=submission.entrant)
    for place in service.tournaments.lists.positions(submission.users):
        with suppress(Refusal):
            TOURNAMENT.change(service, SERVICE, id_at(place), withdraw)


def budget_for(service: Service, history: History) -> Terms | None:
    t = service.tournaments.load(history.match.setup.tournament or "")
    return t.terms if t else None


def awaits_twin(service: Service, history: History) -> bool:
    """Whether the match's deal is still to be played from the other side."""
    match = history.match
    if not match.setup.tournament or any(place.player for place in match.places):
        return False  # it is not mirrored
    t = service.tournaments.load(match.setup.tournament)
    return bool(t and match.setup.seed in deals_to_come(t))

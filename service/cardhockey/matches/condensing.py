"""An imported match without the events that make no difference to its play."""

from dataclasses import replace

from cardhockey.commits import Commit
from cardhockey.engine import Event, Move, advance
from cardhockey.engine.commands import Abandon, Command, Substitute
from cardhockey.matches.history import History

UNKNOWN_GUEST = "guest:Unknown player"


def asides_in(history: History) -> int:
    """How many commands changed a seat, restarted a clock or made a branch."""
    return sum(_play_in(commit) is None for commit in history.commits[1:])


def condensed(history: History) -> History:
    """The same moves, at the same times, by those who held the seats at the end."""
    end = history.match
    # A branch that has cards on the table may have been given up with a seat still empty.
    first, second, third, fourth = (
        place.occupant if place.taken or not end.period else UNKNOWN_GUEST for place in end.places
    )
    events, match = advance(None, replace(end.setup, seats=(first, second, third, fourth)))
    commits = [history.commits[0]._replace(version=match.version, events=events)]
    for commit in history.commits[1:]:
        if command := _play_in(commit):
            events, match = advance(match, command)
            commits.append(commit._replace(version=match.version, events=events))
    return History(history.id, tuple(commits), match)


def _play_in(commit: Commit[Event]) -> Command | None:
    command = commit.events[0].cause()
    return command if isinstance(command, Move | Substitute | Abandon) else None

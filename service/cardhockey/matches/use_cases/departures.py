"""What a deleted account leaves behind at its tables."""

from contextlib import suppress

from cardhockey.engine import Refusal
from cardhockey.engine.commands import Abandon, Command, HandOver, OpenSeat
from cardhockey.engine.decisions import STAND_IN
from cardhockey.matches.rules.decisions import MatchCommand
from cardhockey.matches.rules.history import History
from cardhockey.matches.rules.summaries import list_name
from cardhockey.matches.use_cases.lobby import kept_for
from cardhockey.paging import id_at
from cardhockey.service import Service
from cardhockey.store.repository import Request
from cardhockey.submissions.rules.state import Submission


def leave_matches(service: Service, player: str) -> None:
    """Leave no table waiting for a player. Their matches keep only their id."""

    def withdraw(history: History) -> Request[MatchCommand]:
        match, held = history.match, history.match.seats_of(player)
        commands: list[Command] = []
        if match.status == "waiting" and match.setup.creator == player:
            commands = [Abandon("cancelled")]
        elif match.status == "waiting":
            commands = [OpenSeat(seat) for seat in (*held, *kept_for(match, player))]
        elif not match.setup.tournament:  # where the clock forfeits them
            commands = [HandOver(s, STAND_IN) for s in held if not match.places[s].stand_in]
        return Request(commands)

    for name in (list_name("open", player), list_name("invited", player)):
        for place in service.matches.lists.positions(name):
            with suppress(Refusal):
                service.matches.change(id_at(place), withdraw)
    service.bot_logs.erase(player)


def why_needed(service: Service, submission: Submission) -> str | None:
    places = service.matches.lists.positions(submission.users, 1)
    return (
        f"The match {id_at(places[0])} needs this submission. Wait for its end." if places else None
    )

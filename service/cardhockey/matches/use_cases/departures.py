"""What a deleted account leaves behind at its tables."""

from contextlib import suppress

from cardhockey.engine import Refusal
from cardhockey.engine.commands import Abandon, Command, HandOver, OpenSeat
from cardhockey.engine.decisions import STAND_IN
from cardhockey.ladders.use_cases.changes import leave_ladders
from cardhockey.matches.rules.decisions import MatchCommand
from cardhockey.matches.rules.history import History
from cardhockey.matches.rules.summaries import list_name
from cardhockey.matches.use_cases.lobby import kept_for
from cardhockey.paging import id_at
from cardhockey.service import Service
from cardhockey.store.database import even_when_full
from cardhockey.store.repository import Request
from cardhockey.submissions.use_cases.owning import erase_all
from cardhockey.tournaments.use_cases.changes import leave_tournaments


@even_when_full()
def delete_account(service: Service, player: str) -> None:
    """Remove a player, and leave no table waiting for them. Their matches keep only their id."""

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

    # The tables come first: if this is cut short, the token still works to ask again.
    for name in (list_name("open", player), list_name("invited", player)):
        for place in service.matches.lists.positions(name):
            with suppress(Refusal):
                service.matches.change(id_at(place), withdraw)
    leave_ladders(service, player)
    leave_tournaments(service, player)
    erase_all(service, player)
    service.players.delete(player)

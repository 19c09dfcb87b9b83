"""Playing again at the same table. A group has at most one rematch on offer at a time."""

from contextlib import suppress
from functools import partial

from cardhockey.accounts.rules.players import Caller
from cardhockey.commits import Change
from cardhockey.engine.refusals import MatchOver
from cardhockey.matches.rules.history import History
from cardhockey.matches.rules.summaries import Summary, owners_of
from cardhockey.matches.store.attachments import Rematches
from cardhockey.matches.use_cases import creation, lobby, replays
from cardhockey.refusals import MatchNotOver, NotYourSeat
from cardhockey.service import Service
from cardhockey.store.streams import Conflict


def ask(service: Service, caller: Caller, match_id: str) -> Change[History]:
    """The first to ask creates the rematch, and the others join it."""

    def create_or_join() -> Change[History]:
        played, table = _origin(service, caller.player, match_id)
        series, players = Rematches(service.db, played.id), owners_of(table.match)
        rejoin = partial(lobby.Table.rejoin, former=table.match.seats_of(caller.player))
        next_id = series.after("")
        while True:  # each round means that another player has got in first
            found = service.matches.load(next_id)
            if found is None:
                with suppress(Conflict):
                    made = creation.create_rematch(service, caller, next_id, table.match, played.id)
                    series.announce(players)
                    return made
            elif found.match.over:
                players |= owners_of(found.match)
                next_id = series.after(next_id)
            else:
                with suppress(MatchOver):
                    return lobby.arrange(service, caller, next_id, rejoin)

    return service.matches.once(caller.claim, create_or_join)


def offer(service: Service, player: str, match_id: str) -> Summary | None:
    """The match that `ask` would join."""
    played, _ = _origin(service, player, match_id)
    found = service.matches.load(Rematches(service.db, played.id).latest())
    return Summary.of(found) if found and not found.match.over else None


def _origin(service: Service, player: str, match_id: str) -> tuple[History, History]:
    """The match that is to be played again, and the earliest table at which the player sat.

    A rematch that was called off stands for the match before it.
    """
    tables = [replays.history_of(service, match_id, player)]
    lobby.check_not_in_tournament(tables[0].match)
    if not tables[0].match.over:
        raise MatchNotOver("This match is still going. Ask for a rematch when it is over.")
    while not (earliest := tables[0].match).started and (
        before := service.matches.load(earliest.setup.rematch_of or "")
    ):
        tables.insert(0, before)
    own = next((table for table in tables if table.match.seats_of(player)), None)
    if own is None:
        raise NotYourSeat("Only someone who played in a match can ask for its rematch.")
    return tables[0], own

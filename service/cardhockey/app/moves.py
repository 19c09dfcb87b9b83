"""A player's move. The seat is checked first, then whether it is a resend, then the rules."""

from cardhockey.app.service import Service
from cardhockey.commits import Change
from cardhockey.matches.decisions import MatchCommand
from cardhockey.matches.history import History
from cardhockey.matches.moves import Intent, command_id, commands_for, move_meant
from cardhockey.players import Caller
from cardhockey.store.repository import Request


def make_move(service: Service, caller: Caller, match_id: str, intent: Intent) -> Change[History]:
    player, version = caller.player, intent.version

    def plan(history: History) -> Request[MatchCommand]:
        move = move_meant(history, player, intent)
        same_id = None if version is None else command_id(match_id, player, version, move)
        return Request(commands_for(history.match, move, version), str(move.seat), same_id)

    return service.matches.change(match_id, plan, caller.claim, seen=version)

"""Asking a bot for its move in a stored match."""

import logging

from cardhockey.app.service import Service
from cardhockey.bots.base import BotFault
from cardhockey.bots.turns import ask
from cardhockey.engine import Match, Seat
from cardhockey.engine.commands import Command, Substitute
from cardhockey.engine.decisions import STAND_IN
from cardhockey.matches.history import History
from cardhockey.store.attachments import record_fault

log = logging.getLogger(__name__)


def bot_move(service: Service, history: History, seat: Seat) -> Command:
    def on_fault(match: Match, seat: Seat, fault: BotFault) -> None:
        report_fault(service, history.id, match, seat, fault)

    place = history.match.places[seat]
    bot = service.bots.seat(place.playing_bot or STAND_IN, history.id, seat)
    move = ask(bot, history.match, seat, on_fault)
    if place.stand_in and not isinstance(move, Substitute):
        return Substitute(move, "stand_in")
    return move


def report_fault(
    service: Service, match_id: str, match: Match, seat: Seat, fault: BotFault
) -> None:
    # The detail may name the bot's cards, so the log gets only the reason.
    bot = match.places[seat].playing_bot
    log.warning("Bot %s in match %s, seat %d: %s", bot, match_id, seat, fault.reason)
    record_fault(service.db, match_id, match.version + 1, seat, fault.detail)

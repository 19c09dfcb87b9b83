"""Asking a bot for its move in a stored match."""

import logging
from collections.abc import Iterator, Sequence
from itertools import islice

from cardhockey.app.service import Service
from cardhockey.app.submissions.seating import Seating, must_wait, release
from cardhockey.bots.base import BotFault
from cardhockey.bots.randomness import seed_for
from cardhockey.bots.turns import ask
from cardhockey.engine import Match, Seat, fold, view
from cardhockey.engine.commands import Command, Substitute
from cardhockey.engine.decisions import STAND_IN
from cardhockey.engine.events import SeatHandedOver
from cardhockey.ids import submission_of
from cardhockey.matches.history import History
from cardhockey.runners.past import Past, Question, Turn, turns_in
from cardhockey.store.attachments import record_fault
from cardhockey.tournaments.terms import Terms

log = logging.getLogger(__name__)


class StoredPast(Past):
    """A bot's earlier turns as the match's events have them. It does no work until it is asked."""

    def __init__(self, history: History, seat: Seat) -> None:
        self._history = history
        self._seat = seat

    def turns(self) -> Sequence[Turn]:
        return turns_in(self._history.entries(self._handed_over_at()), self._seat)

    def recall(self, turns: Sequence[Turn]) -> Iterator[Question]:
        events = (entry.event for entry in self._history.entries())
        match: Match | None = None
        for turn in turns:
            match = fold(islice(events, turn.version - (match.version if match else 0)), match)
            yield Question(view(match, [self._seat]), seed_for(match, self._seat))

    def _handed_over_at(self) -> int:
        """The turns before a stand-in came were not its own."""
        if not self._history.match.places[self._seat].stand_in:
            return 0
        return max(
            version
            for version, _, event in self._history.entries()
            if isinstance(event, SeatHandedOver) and event.seat == self._seat
        )


def is_loading(service: Service, history: History, seat: Seat) -> bool:
    """Whether this worker would have to wait for the seat's bot, holding other matches up."""
    bot = history.match.places[seat].playing_bot or STAND_IN
    return service.bots.is_loading(bot) or must_wait(service, [bot])


def bot_move(service: Service, history: History, seat: Seat) -> Command:
    def on_fault(match: Match, seat: Seat, fault: BotFault) -> None:
        report_fault(service, history.id, match, seat, fault)

    def terms() -> Terms | None:
        stored = service.tournaments.load(history.match.setup.tournament or "")
        return stored.tournament.terms if stored else None

    place, seating = history.match.places[seat], Seating(service, history.id, terms)
    bot = seating.bot(place.playing_bot or STAND_IN, seat, StoredPast(history, seat))
    move = ask(bot, history.match, seat, on_fault)
    seating.save_logs(history)
    if place.stand_in and not isinstance(move, Substitute):
        return Substitute(move, "stand_in")
    return move


def release_bots(service: Service, history: History) -> None:
    release(service, history.id, [place.playing_bot for place in history.match.places])


def report_fault(
    service: Service, match_id: str, match: Match, seat: Seat, fault: BotFault
) -> None:
    bot = match.places[seat].playing_bot
    if submission_of(bot):  # its faults are its owner's business, and go in its own log
        return
    # The detail may name the bot's cards, so the log gets only the reason.
    log.warning("Bot %s in match %s, seat %d: %s", bot, match_id, seat, fault.reason)
    record_fault(service.db, match_id, match.version + 1, seat, fault.detail)

"""Seating bots in a stored match, asking them for moves, and noting what they print."""

import logging
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import islice

from cardhockey.bots.base import Bot, BotFault
from cardhockey.bots.randomness import seed_for
from cardhockey.bots.turns import ask
from cardhockey.engine import Match, Seat, View, fold, view
from cardhockey.engine.commands import Command, Substitute
from cardhockey.engine.decisions import STAND_IN
from cardhockey.engine.events import SeatHandedOver
from cardhockey.ids import submission_of
from cardhockey.matches.rules.history import History
from cardhockey.matches.store.attachments import Note, record_fault
from cardhockey.runners.base import Answer
from cardhockey.runners.past import Past, Question, Turn, turns_in
from cardhockey.runners.sandbox.budget import Budget, SandboxFault
from cardhockey.service import Service
from cardhockey.submissions.rules.packages import read_package
from cardhockey.submissions.rules.refusals import UploadError
from cardhockey.submissions.rules.reports import LoggedFault
from cardhockey.submissions.rules.state import Budgeted, Submission

log = logging.getLogger(__name__)


class Seating:
    """The bots of one match. `save_logs` stores what they have printed so far."""

    def __init__(
        self, service: Service, match_id: str, terms: Callable[[], Budgeted | None]
    ) -> None:
        """`terms` gives those of the match's contest, and is called only for an upload."""
        self._service = service
        self._match_id = match_id
        self._terms = terms
        self._notes: dict[str, list[Note]] = defaultdict(list)  # by owner

    def bot(self, bot_id: str, seat: Seat, past: Past | None = None) -> Bot:
        service, submission_id = self._service, submission_of(bot_id)
        if submission_id and (each := service.submissions.find(submission_id)):
            with suppress(UploadError):  # it was deleted just now
                bot = service.uploads.get(
                    bot_id,
                    each.revision,
                    self._budget_of(each),
                    lambda: read_package(service.submissions.file(each.id) or b"", each.revision),
                )
                return bot.seat(self._match_id, past, partial(self._note, each))
        return service.bots.seat(bot_id, self._match_id, seat, past)

    def save_logs(self, history: History) -> None:
        for owner, notes in self._notes.items():
            self._service.bot_logs.add(owner, history, notes)
        self._notes.clear()

    def _budget_of(self, submission: Submission) -> Budget:
        terms = self._terms()
        return Budget(
            (terms and terms.move_fuel) or submission.move_fuel,
            (terms and terms.memory_mb) or submission.memory_mb,
        )

    def _note(self, submission: Submission, view: View, answer: Answer) -> None:
        note = partial(Note, view.seat, view.version, submission.id)
        if answer.output:
            self._notes[submission.owner].append(note(answer.output))
        if isinstance(answer.result, BotFault):
            self._notes[submission.owner].append(note(_logged(answer.result)))


def must_wait(service: Service, bots: Iterable[str | None]) -> bool:
    """Whether any of these bots is an upload, and the sandbox cannot run it yet."""
    return any(map(submission_of, bots)) and not service.uploads.prepare()


def release_instances(service: Service, match_id: str, bot_ids: Collection[str | None]) -> None:
    """Let go of the instances of a match that is over."""
    service.bots.release(match_id)
    service.uploads.release(match_id, bot_ids)


def _logged(fault: BotFault) -> LoggedFault:
    if isinstance(fault, SandboxFault):
        return LoggedFault(fault.reason, fault.kind, fault.detail)
    return LoggedFault(fault.reason, "struck_out", fault.detail)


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
    terms = partial(service.reactions.budget_for, service, history)
    place, seating = history.match.places[seat], Seating(service, history.id, terms)
    bot = seating.bot(place.playing_bot or STAND_IN, seat, StoredPast(history, seat))
    move = ask(bot, history.match, seat, partial(report_fault, service, history.id))
    seating.save_logs(history)
    if place.stand_in and not isinstance(move, Substitute):
        return Substitute(move, "stand_in")
    return move


def release_bots(service: Service, history: History) -> None:
    release_instances(service, history.id, [place.playing_bot for place in history.match.places])


def report_fault(
    service: Service, match_id: str, match: Match, seat: Seat, fault: BotFault
) -> None:
    bot = match.places[seat].playing_bot
    if submission_of(bot):  # its faults are its owner's business, and go in its own log
        return
    # The detail may name the bot's cards, so the log gets only the reason.
    log.warning("Bot %s in match %s, seat %d: %s", bot, match_id, seat, fault.reason)
    record_fault(service.db, match_id, match.version + 1, seat, fault.detail)

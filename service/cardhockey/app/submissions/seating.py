"""Giving a seat of a stored match to its bot, and noting what an uploaded one has to say."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable
from contextlib import suppress
from functools import partial
from typing import Protocol

from cardhockey.app.service import Service
from cardhockey.bots.base import Bot, BotFault
from cardhockey.engine import Seat, View
from cardhockey.ids import submission_of
from cardhockey.matches.history import History
from cardhockey.runners.base import Answer
from cardhockey.runners.past import Past
from cardhockey.runners.sandbox.budget import Budget, SandboxFault
from cardhockey.store.bot_logs import Note
from cardhockey.submissions.packages import UploadError, read_package
from cardhockey.submissions.reports import LoggedFault
from cardhockey.submissions.state import Submission


class Budgeted(Protocol):
    """The terms of an event that give its uploaded bots their budget."""

    @property
    def move_fuel(self) -> int | None: ...
    @property
    def memory_mb(self) -> int | None: ...


class Seating:
    """The bots of one match. `save_logs` stores what they have printed so far."""

    def __init__(
        self, service: Service, match_id: str, terms: Callable[[], Budgeted | None]
    ) -> None:
        """`terms` gives those of the match's event, and is called only for an upload."""
        self._service = service
        self._match_id = match_id
        self._terms = terms
        self._notes: dict[str, list[Note]] = defaultdict(list)  # by owner

    def bot(self, bot_id: str, seat: Seat, past: Past | None = None) -> Bot:
        service, submission_id = self._service, submission_of(bot_id)
        stored = service.submissions.load(submission_id) if submission_id else None
        if stored and not stored.submission.deleted:
            each = stored.submission
            with suppress(UploadError):  # it was deleted just now
                bot = service.uploads.get(
                    bot_id,
                    self._budget_of(each),
                    lambda: read_package(service.submissions.file(each.id) or b""),
                )
                return bot.seat(self._match_id, past, partial(self._note, each))
        return service.bots.seat(bot_id, self._match_id, seat, past)

    def save_logs(self, history: History, only: str | None = None) -> None:
        """With `only`, what any other submission printed is dropped."""
        for owner, notes in self._notes.items():
            if wanted := [note for note in notes if only in (None, note.submission)]:
                self._service.bot_logs.add(owner, history, wanted)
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


def release(service: Service, match_id: str, bot_ids: Collection[str | None]) -> None:
    """Let go of the instances of a match that is over."""
    service.bots.release(match_id)
    service.uploads.release(match_id, bot_ids)


def _logged(fault: BotFault) -> LoggedFault:
    if isinstance(fault, SandboxFault):
        return LoggedFault(fault.reason, fault.kind, fault.detail)
    return LoggedFault(fault.reason, "struck_out", fault.detail)

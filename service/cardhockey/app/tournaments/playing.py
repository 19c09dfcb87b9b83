"""A tournament's match that a worker plays whole, in its own memory."""

from cardhockey.app.bot_turns import report_fault
from cardhockey.app.creation import draw_seed
from cardhockey.app.service import Service
from cardhockey.app.whole_matches import WholeMatch
from cardhockey.bots.base import BotFault
from cardhockey.engine import Match, Seat
from cardhockey.engine.commands import Substitution
from cardhockey.engine.seats import SEATS
from cardhockey.matches.history import History
from cardhockey.tournaments.fixtures import Fixture, holds_seat, match_for
from cardhockey.tournaments.stored import Stored


class MatchInMemory:
    """It can be left between two moves. Until it is over, nothing of it is stored."""

    def __init__(self, service: Service, stored: Stored, fixture: Fixture) -> None:
        t = stored.tournament
        create = match_for(t, stored.id, fixture, draw_seed())
        unasked: dict[Seat, Substitution] = {
            seat: "timeout"
            for seat in SEATS
            if any(holds_seat(t, team, seat) for team in fixture.forfeiting)
        }
        self.fixture = fixture
        self._service = service
        self._match = WholeMatch(service, fixture.id, create, t.terms, self._on_fault, unasked)

    def play(self, until: float) -> History | None:
        """The whole match, or None if it is not over by this time of `time.monotonic`."""
        if (steps := self._match.play(until)) is None:
            return None
        history = History.played(self.fixture.id, steps, self._service.now)
        self._match.seating.save_logs(history)
        return history

    def release(self) -> None:
        self._match.release()

    def _on_fault(self, match: Match, seat: Seat, fault: BotFault) -> None:
        if not self.fixture.forfeiting:
            report_fault(self._service, self.fixture.id, match, seat, fault)

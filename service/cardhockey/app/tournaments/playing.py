"""A tournament's match that a worker plays whole, in its own memory."""

import time
from random import Random

from cardhockey.app.bot_turns import report_fault
from cardhockey.app.creation import draw_seed
from cardhockey.app.service import Service
from cardhockey.app.submissions import seating
from cardhockey.bots.base import Bot, BotFault
from cardhockey.bots.turns import play_out
from cardhockey.engine import Match, Move, Seat, Step, View
from cardhockey.engine.commands import Substitution
from cardhockey.engine.seats import Place
from cardhockey.matches.forfeits import settled
from cardhockey.matches.history import History
from cardhockey.tournaments.fixtures import Fixture, holds_seat, match_for
from cardhockey.tournaments.numbers import mate_of
from cardhockey.tournaments.stored import Stored


class MatchInMemory:
    """It can be left between two moves. Until it is over, nothing of it is stored."""

    def __init__(self, service: Service, stored: Stored, fixture: Fixture) -> None:
        t = stored.tournament
        create = match_for(t, stored.id, fixture, draw_seed())
        self.fixture = fixture
        self._service = service
        self._twin = mate_of(fixture.number) if t.mirrored else None
        self._seating = seating.Seating(service, fixture.id, lambda: t.terms)
        self._bot_ids = [Place.of(occupant).bot for occupant in create.seats]
        self._steps: list[Step] = []

        def bot_at(seat: Seat, bot_id: str | None) -> Bot:
            if any(holds_seat(t, team, seat) for team in fixture.forfeiting):
                return _Unasked("timeout")
            return self._seating.bot(bot_id, seat) if bot_id else _Unasked("stand_in")

        bots = [bot_at(seat, bot_id) for seat, bot_id in enumerate(self._bot_ids)]
        self._playing = play_out(create, bots, self._on_fault)

    def play(self, until: float) -> History | None:
        """The whole match, or None if it is not over by this time of `time.monotonic`."""
        try:
            for step in self._playing:
                self._steps.append(step)
                if time.monotonic() > until and not step.match.over:
                    return None
        except BaseException:
            self.release()
            raise
        self.release()
        history = History.played(self.fixture.id, settled(self._steps), self._service.now)
        self._seating.save_logs(history, self._twin)
        return history

    def release(self) -> None:
        seating.release(self._service, self.fixture.id, self._bot_ids)

    def _on_fault(self, match: Match, seat: Seat, fault: BotFault) -> None:
        if not self.fixture.forfeiting:
            report_fault(self._service, self.fixture.id, match, seat, fault)


class _Unasked(Bot):
    """A seat in a walkover. Its moves are made for it, and each says why."""

    def __init__(self, reason: Substitution) -> None:
        self._reason = reason

    def choose(self, view: View, rng: Random) -> Move:
        raise BotFault(self._reason, "")

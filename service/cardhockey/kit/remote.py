"""A bot as a remote player: every turn of one account, in any number of matches at once."""

import secrets
import threading
import time
from collections.abc import Sequence
from concurrent.futures import Future, ThreadPoolExecutor, wait
from typing import get_args

from cardhockey.bots.base import BotFault
from cardhockey.bots.positions import describe_position
from cardhockey.bots.randomness import SeededRandom
from cardhockey.client import ApiError, Client, ClientError, MatchView, Unreachable
from cardhockey.engine import Move, Seat, View
from cardhockey.engine.commands import Substitution
from cardhockey.engine.seats import SEATS
from cardhockey.kit.past import RemotePast
from cardhockey.kit.schedule import Say, Schedule, is_temporary
from cardhockey.runners.running import RunningBot

# A turn stays listed while the bot thinks, so the list cannot be waited on. It is read this often.
_BUSY_SECONDS = 0.25
_PAUSE_SECONDS = 1.0
_MOVES_IN_FLIGHT = 4  # for each copy of the bot, so that the network's delay is not the bot's


class _Copy:
    """One loaded copy of the bot. It thinks about one move at a time."""

    def __init__(self, bot: RunningBot) -> None:
        self.bot = bot
        self.thinking = threading.Lock()
        self.threads = ThreadPoolExecutor(_MOVES_IN_FLIGHT)
        self.matches = 0


class RemotePlayer:
    def __init__(
        self, client: Client, copies: Sequence[RunningBot], schedule: Schedule, warn: Say
    ) -> None:
        self._client = client
        self._copies = [_Copy(bot) for bot in copies]
        self._schedule = schedule
        self._warn = warn
        self._copy_of: dict[str, _Copy] = {}
        self._moving: dict[str, Future[MatchView | None]] = {}
        self._pasts: dict[tuple[str, Seat], RemotePast] = {}
        self._faulted: set[tuple[str, str]] = set()
        self._stopped = threading.Event()

    def run(self) -> None:
        """Play until the schedule is done. Only a refusal that waiting cannot cure is raised."""
        connected = True
        try:
            while not self._schedule.done:
                try:
                    self._round()
                except ClientError as error:
                    if not is_temporary(error):
                        raise
                    if connected:
                        self._warn(f"{error} Still trying.")
                    connected = False
                    time.sleep(getattr(error, "retry_after", None) or _PAUSE_SECONDS)
                else:
                    if not connected:
                        self._warn("Connected again.")
                    connected = True
        finally:
            self._stopped.set()
            for copy in self._copies:
                copy.threads.shutdown(wait=False, cancel_futures=True)

    def _round(self) -> None:
        # Before the list is read: a move that ends later may still be in it.
        for match_id in [each for each, moving in self._moving.items() if moving.done()]:
            if after := self._moving.pop(match_id).result():
                self._schedule.update(after)
        self._schedule.refresh()
        for match_id in self._copy_of.keys() - self._schedule.open.keys() - self._moving.keys():
            self._release(match_id)
        if self._schedule.done:
            return
        turns = self._client.turns(wait=0 if self._moving else self._schedule.seconds_to_refresh)
        for match in sorted(turns, key=_urgency):
            if match.id not in self._moving:
                self._schedule.update(match)
                copy = self._copy_for(match.id)
                self._moving[match.id] = copy.threads.submit(self._move, copy, match)
        wait(self._moving.values(), _BUSY_SECONDS)

    def _copy_for(self, match_id: str) -> _Copy:
        if match_id not in self._copy_of:
            self._copy_of[match_id] = copy = min(self._copies, key=lambda copy: copy.matches)
            copy.matches += 1
        return self._copy_of[match_id]

    def _release(self, match_id: str) -> None:
        copy = self._copy_of.pop(match_id)
        copy.matches -= 1
        copy.bot.release(match_id)
        for seat in SEATS:
            self._pasts.pop((match_id, seat), None)
        self._faulted -= {(match_id, reason) for reason in get_args(Substitution)}

    def _move(self, copy: _Copy, match: MatchView) -> MatchView | None:
        view = match.view_to_move()
        try:
            answer = self._choose(copy, match, view.seat)
            if answer is None or self._stopped.is_set():  # a fault may be of our own making
                return None
            if isinstance(answer, BotFault):
                return self._report(match, view, answer)
            return self._client.move(match, answer)
        except ClientError as error:
            # After a 409 the match has moved on. Either way, a turn that remains is listed again.
            if not (isinstance(error, ApiError) and error.status == 409):
                if not isinstance(error, Unreachable):
                    self._warn(f"Match {match.id}: {error}")
                self._stopped.wait(_PAUSE_SECONDS)
            return None

    def _choose(self, copy: _Copy, match: MatchView, seat: Seat) -> Move | BotFault | None:
        if (match.id, seat) not in self._pasts:
            self._pasts[match.id, seat] = RemotePast(self._client, match, seat)
        past = self._pasts[match.id, seat]
        view, seed = question = past.begin_turn(match)
        try:
            with copy.thinking:
                if self._stopped.is_set():
                    return None
                move = copy.bot.seat(match.id, past).choose(view, SeededRandom(seed))
        except BotFault as fault:
            past.end_turn(question, fault.reason)
            return fault
        past.end_turn(question, None)
        return move

    def _report(self, match: MatchView, view: View, fault: BotFault) -> MatchView:
        if (match.id, fault.reason) not in self._faulted:
            self._faulted.add((match.id, fault.reason))
            self._warn(
                f"Match {match.id}: this fault and any like it count against the bot, and random"
                f" moves are made for it.\n{fault}\n\n{describe_position(view)}"
            )
        assert fault.reason != "stand_in"
        try:
            return self._client.report_fault(match, fault.reason, view.seat)
        except ApiError as error:
            if error.status != 404:
                raise
        return self._client.move(match, secrets.choice(view.legal_moves))  # an older server


def _urgency(match: MatchView) -> float:
    return match.deadline.timestamp() if match.deadline else float("inf")

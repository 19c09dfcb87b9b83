"""A bot as a remote player: every turn of one account, in any number of matches at once."""

import threading
import time
from collections import Counter
from collections.abc import Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from queue import Empty, SimpleQueue
from typing import NamedTuple

from cardhockey.bots.base import BotFault
from cardhockey.bots.randomness import SeededRandom
from cardhockey.client import (
    ApiError,
    Client,
    ClientError,
    Connected,
    MatchView,
    Notice,
    Socket,
    Turn,
    Unreachable,
)
from cardhockey.client.inbox import Message
from cardhockey.engine import Move, Seat, View
from cardhockey.engine.commands import Substitution
from cardhockey.kit.past import RemotePast
from cardhockey.kit.schedule import Say, Schedule, is_temporary
from cardhockey.runners.check import describe_position
from cardhockey.runners.running import RunningBot

_PAUSE_SECONDS = 1.0
_MOVES_IN_FLIGHT = 4  # for each copy of the bot, so that the network's delay is not the bot's


class _Copy:
    """One loaded copy of the bot. It thinks about one move at a time."""

    def __init__(self, bot: RunningBot) -> None:
        self.bot = bot
        self.thinking = threading.Lock()
        self.threads = ThreadPoolExecutor(_MOVES_IN_FLIGHT)


@dataclass
class _Table:
    """What is kept for one match."""

    copy: _Copy
    pasts: dict[Seat, RemotePast] = field(default_factory=dict)
    faults_told: set[Substitution] = field(default_factory=set)


class _Moved(NamedTuple):
    """A turn has been dealt with."""

    match_id: str
    outcome: Future[int | None]  # the version after the move, if one was made


class RemotePlayer:
    def __init__(
        self, client: Client, copies: Sequence[RunningBot], schedule: Schedule, warn: Say
    ) -> None:
        self._client = client
        self._copies = [_Copy(bot) for bot in copies]
        self._schedule = schedule
        self._warn = warn
        self._news: SimpleQueue[Message | _Moved | Exception] = SimpleQueue()
        self._socket: Socket | None = None
        self._troubled = False
        self._tables: dict[str, _Table] = {}
        self._waiting: dict[str, MatchView] = {}  # turns that no copy has been given yet
        self._moving: set[str] = set()
        self._stopped = threading.Event()

    def run(self) -> None:
        """Play until the schedule is done. Only a refusal that waiting cannot cure is raised."""
        try:
            while not self._schedule.done:
                try:
                    self._round()
                except ClientError as error:
                    if not is_temporary(error):
                        raise
                    if not self._troubled:
                        self._warn(f"{error} Still trying.")
                    self._troubled = True
                    time.sleep(getattr(error, "retry_after", None) or _PAUSE_SECONDS)
                else:
                    if self._troubled:
                        self._warn("Connected again.")
                    self._troubled = False
        finally:
            self._stopped.set()
            if self._socket:
                self._socket.close()
            for copy in self._copies:
                copy.threads.shutdown(wait=False, cancel_futures=True)

    def _round(self) -> None:
        if self._socket is None:
            self._socket = self._client.socket()
            threading.Thread(target=self._listen, args=[self._socket], daemon=True).start()
        self._start_moves(self._socket)
        self._schedule.refresh()
        for match_id in self._tables.keys() - self._schedule.open.keys() - self._moving:
            self._tables.pop(match_id).copy.bot.release(match_id)
        if not self._schedule.done:
            with suppress(Empty):
                self._hear(self._news.get(timeout=self._schedule.seconds_to_refresh))
                for _ in range(self._news.qsize()):
                    self._hear(self._news.get())

    def _listen(self, socket: Socket) -> None:
        try:
            for message in socket:
                self._news.put(message)
        except Exception as error:
            self._news.put(error)

    def _hear(self, news: Message | _Moved | Exception) -> None:
        match news:
            case Turn(match):
                self._schedule.update(match)
                self._waiting[match.id] = match
            case _Moved(match_id, outcome):
                self._moving.remove(match_id)
                version, turn = outcome.result(), self._waiting.get(match_id)
                if turn and version and turn.version < version:  # announced again meanwhile
                    del self._waiting[match_id]
            case Notice():
                self._schedule.hear(news)
            case Connected():
                self._schedule.connect()
            case Exception():
                self._socket = None
                # A new socket needs no cursor, since the schedule then looks at everything.
                if not (isinstance(news, ApiError) and news.code == "cursor_expired"):
                    raise news

    def _start_moves(self, socket: Socket) -> None:
        free = [match for match in self._waiting.values() if match.id not in self._moving]
        for match in sorted(free, key=_urgency):
            del self._waiting[match.id]
            self._moving.add(match.id)
            if match.id not in self._tables:
                in_use = Counter(table.copy for table in self._tables.values())
                self._tables[match.id] = _Table(min(self._copies, key=in_use.__getitem__))
            table = self._tables[match.id]
            outcome = table.copy.threads.submit(self._move, socket, table, match)
            outcome.add_done_callback(partial(self._moved, match.id))

    def _moved(self, match_id: str, outcome: Future[int | None]) -> None:
        self._news.put(_Moved(match_id, outcome))

    def _move(self, socket: Socket, table: _Table, match: MatchView) -> int | None:
        view = match.view_to_move()
        try:
            answer = self._choose(table, match, view.seat)
            if answer is None or self._stopped.is_set():  # a fault may be of our own making
                return None
            if isinstance(answer, BotFault):
                return self._report(table, match, view, answer).version
            return socket.move(match, answer)
        except ClientError as error:
            # After a 409 the match has moved on, which is no cause for a pause.
            if not (isinstance(error, ApiError) and error.status == 409):
                if not isinstance(error, Unreachable):
                    self._warn(f"Match {match.id}: {error}")
                self._stopped.wait(_PAUSE_SECONDS)
            self._look_again(match.id)
            return None

    def _look_again(self, match_id: str) -> None:
        """The server announces a turn only once, and after a failed move it may still wait."""
        while not self._stopped.is_set():
            try:
                match = self._client.matches.get(match_id)
            except ClientError as error:
                if not is_temporary(error):
                    return
                self._stopped.wait(_PAUSE_SECONDS)
            else:
                if match.view.legal_moves:
                    self._news.put(Turn(match))
                return

    def _choose(self, table: _Table, match: MatchView, seat: Seat) -> Move | BotFault | None:
        past = table.pasts.setdefault(seat, RemotePast(self._client, match, seat))
        view, seed = question = past.begin_turn(match)
        try:
            with table.copy.thinking:
                if self._stopped.is_set():
                    return None
                move = table.copy.bot.seat(match.id, past).choose(view, SeededRandom(seed))
        except BotFault as fault:
            past.add(question, fault.reason)
            return fault
        past.add(question, None)
        return move

    def _report(self, table: _Table, match: MatchView, view: View, fault: BotFault) -> MatchView:
        if fault.reason not in table.faults_told:
            table.faults_told.add(fault.reason)
            self._warn(
                f"Match {match.id}: this fault and any like it count against the bot, and random"
                f" moves are made for it.\n{fault}\n\n{describe_position(view)}"
            )
        assert fault.reason != "stand_in"
        return self._client.report_fault(match, fault.reason, view.seat)


def _urgency(match: MatchView) -> float:
    return match.deadline.timestamp() if match.deadline else float("inf")

"""Two bots, many deals, each played from both sides, on all cores."""

import atexit
import multiprocessing
import os
import signal
import threading
import time
from collections import deque
from collections.abc import Callable, Collection, Generator, Mapping
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import ExitStack, closing
from dataclasses import dataclass
from multiprocessing.process import BaseProcess
from pathlib import Path
from typing import NamedTuple

from cardhockey.bots.turns import Decision
from cardhockey.engine.seats import SEATS
from cardhockey.kit import KitError, rows
from cardhockey.kit.tally import MoveStats, Outcome, Tally, outcome_for
from cardhockey.runners.check import describe_position
from cardhockey.runners.process import EXIT_SECONDS
from cardhockey.runners.running import PlayedMatch, RunningBot, play_match
from cardhockey.runners.sandbox.budget import Budget
from cardhockey.runners.sources import Source
from cardhockey.tournaments.rules.terms import FAULT_LIMIT

# Long enough to make its own cost small, and short enough to keep the progress bar moving.
_BATCH_SECONDS = 0.25
_MAX_BATCH_PAIRS = 25
_WORKER_EXIT_SECONDS = 3 * EXIT_SECONDS + 1  # it may have three bots to wait for


@dataclass(frozen=True, kw_only=True)
class Duel:
    first: Source
    second: Source
    partner: Source | None  # without one, each bot holds both seats of its side
    pairs: int
    seed: str
    ruleset: str
    options: Mapping[str, bool]
    load: Callable[[Source], RunningBot]  # it is sent to each job, so it must pickle
    budget: Budget  # that of the bots that run in the sandbox
    out: Path | None
    rows: str


class Batch(NamedTuple):
    tally: Tally
    packed_rows: bytes
    seconds_per_pair: float


def run(duel: Duel, jobs: int) -> Generator[Tally, None, None]:
    """Play the duel and write its rows. Yields each batch's tally, in the order of the deals."""
    jobs = min(jobs, duel.pairs)
    batches = _in_this_process(duel) if jobs == 1 else _in_workers(duel, jobs)
    with closing(rows.Output(duel.out)) as output, closing(batches):
        for batch in batches:
            output.write(batch.packed_rows)
            yield batch.tally


class _BatchPlayer:
    """Plays batches of deals, with the bots loaded once."""

    def __init__(self, duel: Duel) -> None:
        self._duel = duel
        with ExitStack() as stack:
            loaded = [
                stack.enter_context(closing(duel.load(source)))
                for source in (duel.first, duel.second, duel.partner)
                if source
            ]
            self.close = stack.pop_all().close
        self._rivals = loaded[:2]
        self._partner = loaded[2] if duel.partner else None

    def play(self, pairs: range) -> Batch:
        began, tally = time.monotonic(), Tally()
        lines: list[bytes] = []
        for pair in pairs:
            tally.add_pair(*(self._match(pair, side, tally, lines) for side in (0, 1)))
        packed = rows.pack(b"".join(lines), self._duel.out) if self._duel.out else b""
        return Batch(tally, packed, (time.monotonic() - began) / len(pairs))

    def _match(self, pair: int, side: int, tally: Tally, lines: list[bytes]) -> Outcome:
        """One match of a pair, with the first bot at home (side 0) or away (side 1)."""
        duel = self._duel
        # Seats 0 and 2 do not lead equally often, so with a partner the rivals take turns at them.
        seated = [
            self._partner
            if self._partner and seat // 2 != pair % 2
            else self._rivals[seat % 2 ^ side]
            for seat in SEATS
        ]
        seed = f"{duel.seed}:{pair}"
        played = play_match(seated, duel.ruleset, duel.options, seed, fault_limit=FAULT_LIMIT)
        for decision in played.decisions:
            if seated[decision.seat] is not self._partner:
                _observe(tally.stats[decision.seat % 2 ^ side], decision, played)
            elif decision.fault:
                raise KitError(f"The partner made a faulty move.\n{_describe(decision)}")
        if played.match.reason in ("forfeit", "idle"):  # the second is a forfeit by both
            for rival, stats in enumerate(tally.stats):
                stats.forfeits += outcome_for(played.match, rival ^ side).points < 1
        if duel.out:
            labels = [bot.source.label for bot in seated]
            lines.append(rows.to_lines(rows.ROWS[duel.rows](2 * pair + side, played, labels)))
        return outcome_for(played.match, side)


def _observe(stats: MoveStats, decision: Decision, played: PlayedMatch) -> None:
    stats.moves += 1
    stats.seconds += decision.seconds
    stats.slowest = max(stats.slowest, decision.seconds)
    if answer := played.answers.get(decision.before.version):
        stats.usage.add(answer)
    if decision.fault:
        stats.faults[decision.fault.reason] += 1
        stats.first_fault = stats.first_fault or _describe(decision)


def _describe(faulty: Decision) -> str:
    return f"{faulty.fault}\n\n{describe_position(faulty.view)}"


class _Batcher:
    """Cuts the deals into batches, sized by how long the last one took."""

    def __init__(self, pairs: int) -> None:
        self._left = range(pairs)
        self._size = 1

    def take(self) -> range:
        taken, self._left = self._left[: self._size], self._left[self._size :]
        return taken

    def learn(self, batch: Batch) -> Batch:
        fitting = int(_BATCH_SECONDS / max(batch.seconds_per_pair, 1e-6))
        self._size = min(max(fitting, 1), _MAX_BATCH_PAIRS)
        return batch


def _in_this_process(duel: Duel) -> Generator[Batch, None, None]:
    batcher = _Batcher(duel.pairs)
    with closing(_BatchPlayer(duel)) as player:
        while pairs := batcher.take():
            yield batcher.learn(player.play(pairs))


def _in_workers(duel: Duel, jobs: int) -> Generator[Batch, None, None]:
    batcher = _Batcher(duel.pairs)
    # Only so many batches are under way or unread, which is what keeps memory constant.
    pending: deque[Future[Batch]] = deque()
    strangers = set(multiprocessing.active_children())
    pool = ProcessPoolExecutor(jobs, multiprocessing.get_context("spawn"), _start_worker)
    try:
        while True:
            while len(pending) < 3 * jobs and (pairs := batcher.take()):
                pending.append(pool.submit(_play_in_worker, duel, pairs))
            if not pending:
                return
            batch = pending[0].result()
            pending.popleft()
            yield batcher.learn(batch)
    except BrokenProcessPool:
        raise KitError("One of the duel's processes ended unexpectedly.") from None
    finally:
        workers = set(multiprocessing.active_children()) - strangers
        for worker in workers if pending else ():
            worker.terminate()
        _shut_down(pool, workers)


def _shut_down(pool: ProcessPoolExecutor, workers: Collection[BaseProcess]) -> None:
    """Let the workers exit, and their bots with them. Kill any that is stuck."""

    def kill() -> None:
        for worker in workers:
            worker.kill()

    timer = threading.Timer(_WORKER_EXIT_SECONDS, kill)
    timer.start()
    try:
        pool.shutdown(cancel_futures=True)
    finally:
        timer.cancel()
        kill()  # a second Ctrl-C does not wait


@dataclass
class _Worker:
    """What one of the pool's processes keeps between batches."""

    player: _BatchPlayer | None = None
    playing: bool = False
    interrupted: bool = False

    def interrupt(self, *_: object) -> None:
        """Give up the batch in hand and all that follow. The pool then has the process exit."""
        self.interrupted = True
        if self.playing:
            self.playing = False
            raise KeyboardInterrupt

    def play(self, duel: Duel, pairs: range) -> Batch:
        try:
            self.playing = True
            if self.interrupted:
                raise KeyboardInterrupt
            if self.player is None:
                self.player = _BatchPlayer(duel)
                atexit.register(self.player.close)
            return self.player.play(pairs)
        finally:
            self.playing = False


_worker = _Worker()


def _start_worker() -> None:
    def die_with_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    for signum in (signal.SIGINT, signal.SIGTERM):
        signal.signal(signum, _worker.interrupt)
    threading.Thread(target=die_with_parent, daemon=True).start()


def _play_in_worker(duel: Duel, pairs: range) -> Batch:
    return _worker.play(duel, pairs)

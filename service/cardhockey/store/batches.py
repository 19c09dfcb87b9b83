"""Changes that share one call to Redis, and so one `fsync`.

A batch is whatever is waiting, so a lone change waits for nothing. Each is decided on its cached
state, which the append checks. Whatever that does not settle, be it a refusal, a conflict or a
resend, is then done by itself, as any other change is.
"""

from collections import deque
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any, Generic, NamedTuple, TypeVar

from cardhockey import thread_pool
from cardhockey.commits import Change, Claim, Folded
from cardhockey.store.repository import Repository, Request
from cardhockey.store.streams import Append

S = TypeVar("S", bound=Folded)

_LARGEST = 24  # a crowd goes as several batches, so that Redis stores one while the next is decided


class Order(NamedTuple, Generic[S]):
    """The arguments of `Repository.change`, and whom to tell. Due work is left to `done`."""

    id: str
    plan: Callable[[S], Request[Any]]
    claim: Claim | None
    seen: int | None
    done: Callable[[Change[S] | Exception], None]  # it must not block


class Batches(Generic[S]):
    def __init__(self, repository: Repository[S, Any, Any]) -> None:
        self._repository = repository
        self._waiting: deque[Order[S]] = deque()
        self._is_called = False

    def submit(self, order: Order[S]) -> None:
        self._waiting.append(order)
        self._call()

    def _call(self) -> None:
        if self._waiting and not self._is_called:
            self._is_called = True
            thread_pool.submit(self._store_next)

    def _store_next(self) -> None:
        try:
            batch = self._decide_next()
        finally:
            self._is_called = False
            self._call()
        try:
            made = self._repository.streams.append_each([append for _, append in batch])
        except Exception as error:
            for order, _ in batch:
                order.done(error)
            return
        for (order, append), is_stored in zip(batch, made, strict=True):
            if is_stored:
                order.done(self._repository.accept(append))
            else:
                thread_pool.start(partial(self._store_alone, order))

    def _decide_next(self) -> list[tuple[Order[S], Append]]:
        batch = []
        with suppress(IndexError):
            for _ in range(_LARGEST):
                order = self._waiting.popleft()
                if append := self._repository.guess(order.id, order.plan, order.claim, order.seen):
                    batch.append((order, append))
                else:
                    thread_pool.start(partial(self._store_alone, order))
        return batch

    def _store_alone(self, order: Order[S]) -> None:
        id_, plan, claim, seen, done = order
        try:
            change = self._repository.change(id_, plan, claim, seen=seen, dispatch=False)
        except Exception as error:
            done(error)
        else:
            done(change)

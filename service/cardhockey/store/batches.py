"""Changes that share one call to Redis, and so one `fsync`.

A batch is whatever came while the last one was being stored, so a lone change waits for nothing.
Each is decided on its cached state, which the append checks. Whatever that does not settle, be it a
refusal, a conflict or a resend, is then done by itself, as any other change is.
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

_LARGEST = 128  # Redis does nothing else while it stores a batch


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
        self._storing = thread_pool.Routine(self._store_all)
        self._storing.allow()

    def submit(self, order: Order[S]) -> None:
        self._waiting.append(order)
        self._storing.request()

    def _store_all(self) -> None:
        while self._waiting:
            self._store(self._decide_next())

    def _store(self, batch: list[tuple[Order[S], Append]]) -> None:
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

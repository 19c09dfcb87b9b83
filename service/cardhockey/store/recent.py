"""Answers from Redis that a process may use again for a moment."""

import time
from collections.abc import Callable, Hashable
from typing import Any, TypeVar

T = TypeVar("T")

SECONDS = 5.0  # the most that an answer can be out of date, should a notice be lost


class Recent:
    def __init__(self) -> None:
        self.forget()

    def forget(self) -> None:
        self._answers: dict[Hashable, Any] = {}
        self._until = time.monotonic() + SECONDS

    def get(self, question: Hashable, ask: Callable[[], T]) -> T:
        if time.monotonic() > self._until:
            self.forget()
        # An answer that `forget` overtakes lands in the table that it threw away.
        answers = self._answers
        answer: T = answers.get(question) or ask()
        answers[question] = answer
        return answer

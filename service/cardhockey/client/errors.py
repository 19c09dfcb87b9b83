"""The ways in which a request can fail, and when to try it again."""

import logging
import math
import random
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from typing import Any


class ClientError(Exception):
    """The base of every error that the client raises. Its text is one line, for a person."""


class Unreachable(ClientError):
    """No answer came in time. The request may or may not have taken effect."""


class ApiError(ClientError):
    """The service refused. `code` is stable, so programs can branch on it."""

    def __init__(
        self,
        status: int,
        code: str,
        detail: str,
        errors: Mapping[str, Sequence[str]] | None = None,
        retry_after: float | None = None,
    ) -> None:
        super().__init__(status, code, detail, errors, retry_after)
        self.status = status
        self.code = code
        self.detail = detail
        self.errors = errors or {}  # by field
        self.retry_after = retry_after  # seconds

    def __str__(self) -> str:
        unsaid = [
            f"{field}: {message}"
            for field, messages in self.errors.items()
            for message in messages
            if message.rstrip(".") not in self.detail
        ]
        return " ".join([self.detail, *unsaid])


def refusal_of(status: int, problem: Mapping[str, Any], retry_after: float | None) -> ApiError:
    return ApiError(status, problem["code"], problem["detail"], problem.get("errors"), retry_after)


# 502 and 504 come from a proxy while the service behind it restarts.
PASSING_STATUSES = frozenset({408, 429, 502, 503, 504})
FIRST_PAUSE = 0.05
LONGEST_PAUSE = 2.0

_log = logging.getLogger("cardhockey.client")
_jitter = random.SystemRandom()  # leaves the caller's seeded `random` alone


class Retries:
    """The failures of one operation since it last made progress."""

    def __init__(self, patience: float | None) -> None:
        self._patience = math.inf if patience is None else patience
        self.reset()

    def reset(self) -> None:
        self._failing_since: float | None = None
        self._pause = FIRST_PAUSE

    def wait_after(self, error: ClientError, *, at_most: float = math.inf) -> None:
        """Pause before the next try. Raises `error` if it will not pass, or not soon enough."""
        if not may_pass(error):
            raise error
        asked = (error.retry_after or 0.0) if isinstance(error, ApiError) else 0.0
        now = time.monotonic()
        if self._failing_since is None:
            self._failing_since = now
        pause = asked + self._pause * _jitter.uniform(0.5, 1)
        if now + pause - self._failing_since > min(self._patience, at_most):
            raise error
        _log.info("%s Trying again in %.1f s.", error, pause)
        self._pause = min(2 * self._pause, LONGEST_PAUSE)
        time.sleep(pause)


def may_pass(error: ClientError) -> bool:
    if isinstance(error, ApiError):
        return error.status in PASSING_STATUSES
    return isinstance(error, Unreachable)


def read_retry_after(header: str | None) -> float | None:
    """Seconds, from either form of the header."""
    text = (header or "").strip()
    if text.isdecimal() and len(text) < 10:
        return float(text)
    with suppress(ValueError, TypeError, OverflowError):
        return max((parsedate_to_datetime(text) - datetime.now(UTC)).total_seconds(), 0.0)
    return None

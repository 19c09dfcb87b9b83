"""The ways in which a request can fail, once retrying has not helped."""

from collections.abc import Mapping, Sequence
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

"""`client.submissions`: uploading bots, and reading what became of them."""

import time
from collections.abc import Iterator
from typing import Unpack

from cardhockey.client.connection import LONG_POLL_SECONDS, Routes, given, path_to
from cardhockey.client.errors import Unreachable
from cardhockey.client.matches import OwnFilters
from cardhockey.client.reading import read
from cardhockey.engine.plain import Json
from cardhockey.matches.replies import HeadToHead, MatchSummary
from cardhockey.submissions.replies import Submission


class Submissions(Routes):
    _collection = "submissions"

    def upload(
        self,
        file: bytes,
        *,
        name: str | None = None,
        filename: str | None = None,
        note: str | None = None,
        ruleset: str | None = None,
        move_fuel: int | None = None,
        memory_mb: int | None = None,
    ) -> Submission:
        """Send a bot, to be called `name` or else `filename`. `verdict` waits for its check."""
        check = {"ruleset": ruleset, "move_fuel": move_fuel, "memory_mb": memory_mb}
        # The same file is the same submission, so a resend needs no key.
        reply = self._connection.call(
            "POST",
            path_to("me", "submissions"),
            content=file,
            params={"name": name, "filename": filename, "note": note, **check},
            headers={"Content-Type": "application/octet-stream"},
            keyed=False,
        )
        return read(Submission, reply)

    def get(self, submission_id: str, *, wait: float = 0) -> Submission:
        """A submission and, for its owner, its report. Its check is given up to `wait` seconds."""
        return read(Submission, self._get(submission_id, wait=wait or None))

    def verdict(self, submission_id: str, *, wait: float = 300) -> Submission:
        """Waits until it is accepted or rejected. Raises `Unreachable` after `wait` seconds."""
        ends = time.monotonic() + wait
        while True:
            left = min(max(ends - time.monotonic(), 0), LONG_POLL_SECONDS)
            if (submission := self.get(submission_id, wait=left)).status != "checking":
                return submission
            if time.monotonic() >= ends:
                raise Unreachable(f"It was still being checked after {wait:g} s. Ask again later.")

    def mine(self) -> Iterator[Submission]:
        """The caller's own, newest first."""
        return self._connection.pages(Submission, path_to("me", "submissions"))

    def public(self) -> Iterator[Submission]:
        """Those that anyone may enter, newest first."""
        return self._connection.pages(Submission, self._path())

    def matches(self, submission_id: str, **filters: Unpack[OwnFilters]) -> Iterator[MatchSummary]:
        """Its past matches that the caller may list, the last ended first."""
        return self._connection.pages(MatchSummary, self._path(submission_id, "matches"), **filters)

    def statistics(self, submission_id: str) -> Json:
        """Its record in each rule set."""
        return dict(self._get(submission_id, "statistics"))

    def opponents(self, submission_id: str) -> list[HeadToHead]:
        """Its record against each opponent, the most often met first."""
        return self._items(HeadToHead, submission_id, "opponents")

    def set_public(self, submission_id: str, public: bool = True) -> Submission:
        """Let anyone enter it, or stop that."""
        return self.change(submission_id, public=public)

    def change(
        self,
        submission_id: str,
        *,
        name: str | None = None,
        note: str | None = None,
        public: bool | None = None,
    ) -> Submission:
        """Change what is given, and leave the rest. An empty `note` removes it."""
        body = given(name=name, note=note, public=public)
        reply = self._connection.call("PATCH", self._path(submission_id), json=body)
        return read(Submission, reply)

    def source(self, submission_id: str) -> bytes:
        """The file as it was uploaded."""
        return self._download(submission_id, "source")

    def delete(self, submission_id: str) -> None:
        """Erase its file and its report."""
        self._connection.call("DELETE", self._path(submission_id))

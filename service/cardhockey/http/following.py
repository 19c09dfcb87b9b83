"""Following a stream of events, by long poll or as server-sent events.

A follower holds a version and no buffer: when it is woken it reads what comes after.
"""

import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, suppress
from typing import Any, NamedTuple, TypeAlias, TypeVar

import orjson
from flask import Response

from cardhockey.accounts.use_cases.following import Wait, is_stopping, subscribe
from cardhockey.accounts.use_cases.tokens import check_unrevoked
from cardhockey.engine.refusals import Invalid, Refusal
from cardhockey.http.calls import Call
from cardhockey.http.encoding import encode
from cardhockey.http.health import StoreError
from cardhockey.http.routing import no_content
from cardhockey.http.streaming import hold_place, stream
from cardhockey.refusals import Unavailable

T = TypeVar("T")

EVENT_STREAM = "text/event-stream"
_RETRY_SECONDS = 0.5


class Frame(NamedTuple):
    """An event, ready to be sent."""

    version: int
    json: bytes

    @classmethod
    def of(cls, version: int, event: object) -> "Frame":
        return cls(version, encode(event))


class Batch(NamedTuple):
    events: list[Frame]
    version: int  # of the whole stream
    over: bool  # whether the stream has had its last event

    @property
    def encoded(self) -> list[Any]:
        """The events, for a reply to hold."""
        return [orjson.Fragment(each.json) for each in self.events]


# Given a version and the latest notice's note ("" for none), the events after that version.
Look: TypeAlias = Callable[[int, str], Batch]


def events_reply(
    call: Call,
    reply: Callable[[list[Any], int], T],
    topic: str,
    look: Look,
    on_heartbeat: Callable[[], object] | None = None,
) -> T | Response:
    """Answer with the events after `?after=`, in the form that the Accept header asks for."""
    after = call.query["after"]
    if wants_stream(call):
        return event_stream(call, topic, look, after, on_heartbeat)
    batch = wait_for(
        call, topic, lambda note: look(after, note), lambda b: bool(b.events or b.over)
    )
    reached = batch.events[-1].version if batch.events else batch.version
    return reply(batch.encoded, reached)


def wait_for(call: Call, topic: str, look: Callable[[str], T], ready: Callable[[T], bool]) -> T:
    """Look, and look again at each notice, until it is ready or `?wait=` seconds have passed."""
    if not call.query["wait"]:
        return look("")
    ends = time.monotonic() + min(call.query["wait"], call.service.config.max_wait_seconds)
    with subscribe(call.service, topic, call.bearer) as wait:
        found = look("")
        if ready(found):
            return found
        check_unrevoked(call.service, call.bearer)
        with hold_place(call):
            while (
                not (ready(found) or is_stopping(call.service))
                and (left := ends - time.monotonic()) > 0
            ):
                if (note := wait(left)) is not None:
                    found = look(note)
    return found


def wants_stream(call: Call) -> bool:
    return EVENT_STREAM in call.request.headers.get("Accept", "").lower()


def event_stream(
    call: Call, topic: str, look: Look, after: int, on_heartbeat: Callable[[], object] | None
) -> Response:
    """Stream the events after `after`, or after the request's Last-Event-ID."""

    def frames(wait: Wait, after: int, batch: Batch | None) -> Iterator[bytes]:
        pause = call.service.config.heartbeat_seconds or 8
        yield b"retry: 1000\n\n"
        next_beat = time.monotonic() + pause
        behind = False  # whether something may be unread, with no notice to come for it
        while not is_stopping(call.service):
            if batch and batch.events:
                after = batch.events[-1].version
                yield b"".join(b"id: %d\ndata: %b\n\n" % frame for frame in batch.events)
            if batch and batch.over and after >= batch.version:
                return
            if time.monotonic() >= next_beat:
                yield b": heartbeat\n\n"
                next_beat = time.monotonic() + pause
                if on_heartbeat:
                    with suppress(StoreError, Refusal):
                        on_heartbeat()

            left = next_beat - time.monotonic()
            if batch and after < batch.version:  # a long stream comes a part at a time
                behind, left = True, 0
            batch = None  # an idle stream holds no events
            try:
                note = wait(min(left, _RETRY_SECONDS) if behind else left)
                if behind:
                    check_unrevoked(call.service, call.bearer)
                    note = ""
                batch, behind = None if note is None else look(after, note), False
            except StoreError:
                behind = True  # stay open: an EventSource that is answered 503 gives up for good
            except Refusal:
                return

    after = _last_event_id(call, after)
    with ExitStack() as stack:
        wait = stack.enter_context(subscribe(call.service, topic, call.bearer))
        if is_stopping(call.service):
            raise Unavailable("This process is stopping. Connect again.")
        check_unrevoked(call.service, call.bearer)
        batch = look(after, "")
        if batch.over and not batch.events:
            return no_content()  # the only answer that stops an EventSource from reconnecting
        response = stream(call, frames(wait, after, batch), EVENT_STREAM)
        response.call_on_close(stack.pop_all().close)
        return response


def _last_event_id(call: Call, after: int) -> int:
    """An EventSource reconnects to the same URL, so its header outranks `?after=`."""
    header = call.request.headers.get("Last-Event-ID", "").strip()
    if not header:
        return after
    if not (header.isascii() and header.isdigit() and len(header) < 16):
        raise Invalid("Last-Event-ID", "give the id of the last event that you received")
    return int(header)

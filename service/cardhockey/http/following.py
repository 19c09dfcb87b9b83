"""Following a stream of events, by long poll or as server-sent events. The socket shares its parts.

A follower holds a version and no buffer: when it is woken it reads what comes after.
"""

import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, suppress
from typing import Any, NamedTuple, TypeVar

import orjson
from flask import Response

from cardhockey.accounts.use_cases.following import Follower, is_stopping, subscribe
from cardhockey.accounts.use_cases.tokens import check_unrevoked
from cardhockey.engine.refusals import Invalid, Refusal
from cardhockey.http.calls import Call
from cardhockey.http.encoding import encode
from cardhockey.http.health import StoreError
from cardhockey.http.routing import no_content
from cardhockey.http.streaming import hold_place, stream
from cardhockey.news import News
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
    events: Sequence[Frame]
    version: int  # of the whole stream
    over: bool  # whether the stream has had its last event


def embedded(events: Iterable[Frame]) -> list[Any]:
    """The events, for a reply to hold."""
    return [orjson.Fragment(each.json) for each in events]


class Cursor(ABC):
    """A follower's place in a stream."""

    more = False  # whether the last read left something for another, with no news to come
    over = False  # whether there will be nothing more to read

    def __init__(self, topic: str, after: int) -> None:
        self.topic, self.after = topic, after

    @abstractmethod
    def look(self, news: News) -> Batch:
        """What comes after the cursor, or the first part of that."""

    def read(self, news: News) -> Sequence[Frame]:
        """Look, and move past what was found."""
        events, version, over = self.look(news)
        self.after = events[-1].version if events else max(self.after, version)
        self.more = self.after < version  # a long stream comes a part at a time
        self.over = over and not self.more
        return events


def events_reply(
    call: Call,
    reply: Callable[[list[Any], int], T],
    cursor: Cursor,
    on_heartbeat: Callable[[], object] | None = None,
) -> T | Response:
    """Answer with the events after the cursor, in the form that the Accept header asks for."""
    if wants_stream(call):
        return event_stream(call, cursor, on_heartbeat)
    events, version, _ = wait_for(
        call, cursor.topic, cursor.look, lambda b: bool(b.events or b.over)
    )
    return reply(embedded(events), events[-1].version if events else version)


def wait_for(call: Call, topic: str, look: Callable[[News], T], ready: Callable[[T], bool]) -> T:
    """Look, and again at any news, until it is ready or `?wait=` seconds have passed."""
    if not call.query["wait"]:
        return look(News())
    ends = time.monotonic() + min(call.query["wait"], call.service.config.max_wait_seconds)
    with subscribe(call.service, topic, call.bearer) as follower:
        found = look(News())
        if ready(found):
            return found
        check_unrevoked(call.service, call.bearer)
        with hold_place(call):
            while (
                not (ready(found) or is_stopping(call.service))
                and (left := ends - time.monotonic()) > 0
            ):
                if news := follower.wait(left):
                    found = look(news)
    return found


def wants_stream(call: Call) -> bool:
    return EVENT_STREAM in call.request.headers.get("Accept", "").lower()


def event_stream(call: Call, cursor: Cursor, on_heartbeat: Callable[[], object] | None) -> Response:
    """Stream the events after the cursor, or after the request's Last-Event-ID."""
    service = call.service

    def chunks(follower: Follower, events: Sequence[Frame]) -> Iterator[bytes]:
        pause = service.config.heartbeat_seconds or 8
        yield b"retry: 1000\n\n"
        next_beat, has_failed = time.monotonic() + pause, False
        while not is_stopping(service):
            if events:
                yield b"".join([b"id: %d\ndata: %b\n\n" % frame for frame in events])
                events = ()  # an idle stream holds none
            if cursor.over:
                return
            if time.monotonic() >= next_beat:
                yield b": heartbeat\n\n"
                next_beat = time.monotonic() + pause
                if on_heartbeat:
                    with suppress(StoreError, Refusal):
                        on_heartbeat()
            left = next_beat - time.monotonic()
            try:
                if has_failed or cursor.more:  # then no news will come of what is unread
                    follower.wait(min(left, _RETRY_SECONDS) * has_failed)
                    check_unrevoked(service, call.bearer)
                    events, has_failed = cursor.read(News()), False
                elif news := follower.wait(left):
                    events = cursor.read(news)
            except StoreError:
                has_failed = True  # stay open: an EventSource that is answered 503 gives up
            except Refusal:
                return

    cursor.after = _last_event_id(call, cursor.after)
    with ExitStack() as stack:
        follower = stack.enter_context(subscribe(service, cursor.topic, call.bearer))
        if is_stopping(service):
            raise Unavailable("This process is stopping. Connect again.")
        check_unrevoked(service, call.bearer)
        events = cursor.read(News())
        if cursor.over and not events:
            return no_content()  # the only answer that stops an EventSource from reconnecting
        response = stream(call, chunks(follower, events), EVENT_STREAM)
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

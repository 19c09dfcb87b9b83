"""Following a stream of events, by long poll or as server-sent events.

A follower holds a version and no buffer: when it is woken it reads what comes after.
"""

import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, suppress
from typing import NamedTuple, TypeAlias, TypeVar

import orjson
from flask import Response
from redis import RedisError

from cardhockey.api.calls import Call
from cardhockey.api.routing import no_content
from cardhockey.api.streaming import hold_place, stream
from cardhockey.engine.plain import Json
from cardhockey.engine.refusals import Invalid, Refusal
from cardhockey.refusals import Unauthorized, Unavailable
from cardhockey.store.notices import Follower

T = TypeVar("T")

EVENT_STREAM = "text/event-stream"
_RETRY_SECONDS = 0.5


class Batch(NamedTuple):
    events: list[Json]  # each with its `version`
    version: int  # of the whole stream
    over: bool  # whether the stream has had its last event


# Given a version and the latest notice's note ("" for none), the events after that version.
Look: TypeAlias = Callable[[int, str], Batch]


def events_reply(
    call: Call, topic: str, look: Look, on_heartbeat: Callable[[], object] | None = None
) -> Json | Response:
    """Answer with the events after `?after=`, in the form that the Accept header asks for."""
    after = call.query["after"]
    if EVENT_STREAM in call.request.headers.get("Accept", "").lower():
        return _event_stream(call, topic, look, _last_event_id(call, after), on_heartbeat)
    batch = wait_for(
        call, topic, lambda note: look(after, note), lambda b: bool(b.events or b.over)
    )
    return {"events": batch.events, "version": batch.version}


def wait_for(call: Call, topic: str, look: Callable[[str], T], ready: Callable[[T], bool]) -> T:
    """Look, and look again at each notice, until it is ready or `?wait=` seconds have passed."""
    hub = call.service.hub
    ends = time.monotonic() + min(call.query["wait"], call.service.config.max_wait_seconds)
    with hub.follow(*_topics(call, topic)) as follower:
        found = look("")
        if ready(found) or not call.query["wait"]:
            return found
        _check_token(call)
        with hold_place(call):
            while not (ready(found) or hub.closed) and (left := ends - time.monotonic()) > 0:
                if heard := follower.wait(left):
                    found = look(_note(call, topic, heard))
    return found


def _event_stream(
    call: Call, topic: str, look: Look, after: int, on_heartbeat: Callable[[], object] | None
) -> Response:
    if call.service.hub.closed:
        raise Unavailable("This process is stopping. Connect again.")
    with ExitStack() as stack:
        follower = stack.enter_context(call.service.hub.follow(*_topics(call, topic)))
        _check_token(call)
        batch = look(after, "")
        if batch.over and not batch.events:
            return no_content()  # the only answer that stops an EventSource from reconnecting
        frames = _frames(call, topic, look, follower, after, batch, on_heartbeat)
        response = stream(call, frames, EVENT_STREAM)
        response.call_on_close(stack.pop_all().close)
        return response


def _frames(
    call: Call,
    topic: str,
    look: Look,
    follower: Follower,
    after: int,
    batch: Batch | None,
    on_heartbeat: Callable[[], object] | None,
) -> Iterator[bytes]:
    hub, pause = call.service.hub, call.service.config.heartbeat_seconds or 8
    yield b"retry: 1000\n\n"
    next_beat = time.monotonic() + pause
    behind = False  # whether something may be unread, with no notice to come for it
    while not hub.closed:
        if batch and batch.events:
            after = batch.events[-1]["version"]
            yield b"".join(
                b"id: %d\ndata: %b\n\n" % (e["version"], orjson.dumps(e)) for e in batch.events
            )
        if batch and batch.over and after >= batch.version:
            return
        if time.monotonic() >= next_beat:
            yield b": heartbeat\n\n"
            next_beat = time.monotonic() + pause
            if on_heartbeat:
                with suppress(RedisError):
                    on_heartbeat()

        left = next_beat - time.monotonic()
        if batch and after < batch.version:  # a long stream comes a part at a time
            behind, left = True, 0
        batch = None  # an idle stream holds no events
        heard = follower.wait(min(left, _RETRY_SECONDS) if behind else left)
        if behind:
            heard = {"*": ""}
        try:
            batch, behind = look(after, _note(call, topic, heard)) if heard else None, False
        except RedisError:
            behind = True  # stay open: an EventSource that is answered 503 gives up for good
        except Refusal:
            return


def _topics(call: Call, topic: str) -> list[str]:
    return [topic, f"token:{call.bearer.digest}"] if call.bearer else [topic]


def _note(call: Call, topic: str, heard: dict[str, str]) -> str:
    if heard.keys() == {topic}:
        return heard[topic]
    _check_token(call)
    return ""


def _check_token(call: Call) -> None:
    """Needed once after starting to follow too: a revocation just before it was not heard."""
    if call.bearer and not call.service.players.bearer_of_digest(call.bearer.digest):
        raise Unauthorized("The token was revoked. Send a current one.")


def _last_event_id(call: Call, after: int) -> int:
    """An EventSource reconnects to the same URL, so its header outranks `?after=`."""
    header = call.request.headers.get("Last-Event-ID", "").strip()
    if not header:
        return after
    if not (header.isascii() and header.isdigit() and len(header) < 16):
        raise Invalid("Last-Event-ID", "give the id of the last event that you received")
    return int(header)

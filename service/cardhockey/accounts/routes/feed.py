"""An account's feed."""

import re
from typing import Any, Final, Literal

import orjson
from flask import Response
from marshmallow import Schema, fields

from cardhockey.accounts.rules.feed import OLDEST, Entry, FeedPage, Kind
from cardhockey.accounts.rules.players import FEED_TICKET
from cardhockey.accounts.use_cases import feed, tokens
from cardhockey.engine.forms import time_to_json
from cardhockey.engine.plain import Json
from cardhockey.http import schemas
from cardhockey.http.calls import Call
from cardhockey.http.derived import make_schema, one_word
from cardhockey.http.fields import PageQuery, Text, WaitQuery
from cardhockey.http.following import (
    EVENT_STREAM,
    Batch,
    Frame,
    event_stream,
    wait_for,
    wants_stream,
)
from cardhockey.http.links import path_of
from cardhockey.http.routing import Reply, route
from cardhockey.http.schemas import OneOf, Output, about, nested
from cardhockey.refusals import CursorExpired, LimitReached

NOW: Final = "now"
_CURSOR = "[0-9]{1,15}"


def _read_cursor(text: str) -> int | Literal["now"]:
    if text.strip().lower() == NOW:
        return NOW
    if not re.fullmatch(_CURSOR, text.strip()):
        raise ValueError(f"give the `cursor` of a notice or a page as it was, or `{NOW}`")
    return int(text)


class FeedCursor(Text):
    """Read as a number, or as `NOW`."""

    def __init__(self, description: str, **options: Any) -> None:
        metadata = about(description) | {"pattern": f"^({_CURSOR}|{NOW})?$"}
        super().__init__(_read_cursor, metadata=metadata, **options)


class FeedQuery(WaitQuery, PageQuery):
    after = FeedCursor(
        "Give the notices after this cursor, or after `now`. The default is all that are kept."
    )
    ticket = Text(metadata=about("In place of a token, for an EventSource."))

    class Meta:
        exclude = ("cursor",)


def _schema(kind: Kind) -> type[Schema]:
    parts: dict[str, fields.Field[Any]] = {
        "cursor": fields.Str(metadata=about("Pass as `after` for the notices that follow.")),
        "kind": one_word([kind.name]),
        "at": fields.DateTime(),
        **{name: fields.Str() for name in kind.fields},
    }
    return make_schema(f"{kind.name.title().replace('_', '')}Notice", parts, kind.meaning)


Notice = OneOf("Notice", "kind", {kind.name: _schema(kind) for kind in Kind})


class NoticePage(Output):
    items = fields.List(nested(Notice))
    next = fields.Str(
        allow_none=True, metadata=about("The same as `cursor` if more is there now, or else null.")
    )
    cursor = fields.Str(metadata=about("Pass as `after` to go on, even if this page is empty."))


def notice(entry: Entry) -> Json:
    envelope = {"cursor": str(entry.cursor), "kind": entry.kind.name, "at": time_to_json(entry.at)}
    return envelope | dict(zip(entry.kind.fields, entry.ids, strict=True))


def notices(page: FeedPage) -> Json:
    cursor, items = str(page.cursor), list(map(notice, page.entries))
    return {"items": items, "next": cursor if page.more else None, "cursor": cursor}


FEED = "/v1/me/events"


@route(
    "GET",
    FEED,
    tag="Players",
    query=FeedQuery,
    headers={"Last-Event-ID": "For a stream, the cursor to resume after. It outranks `after`."},
    replies={
        200: Reply(
            "The notices, oldest first.", {"application/json": NoticePage, EVENT_STREAM: None}
        )
    },
    refuses=[CursorExpired, LimitReached],
)
def get_notices(call: Call) -> Json | Response:
    """Get the notices of your feed, wait for them, or stream them.

    The feed tells of invitations, of matches, tournaments and ladders starting and ending, of
    verdicts on uploads and of settled ratings. If you go on from the last `cursor`, you miss none
    and get none twice. With `Accept: text/event-stream` these are server-sent events, each with
    its cursor as `id` and a Notice as `data`. Send either a token or a ticket.
    """
    service, ticket = call.service, call.query.get("ticket")
    if ticket is not None:
        call.bearer = tokens.redeem_ticket(service, ticket, FEED_TICKET)
    player, topic = call.player, feed.topic(call.player)
    after = call.query.get("after", OLDEST)
    if after == NOW:
        after = feed.latest(service, player)

    def look_for_page(_: str) -> FeedPage:
        return feed.read(service, player, after, call.query["limit"])

    def look_for_frames(reached: int, _: str) -> Batch:
        page = feed.read(service, player, reached)
        frames = [Frame(e.cursor, orjson.dumps(notice(e))) for e in page.entries]
        return Batch(frames, page.latest if frames else reached, over=False)

    if wants_stream(call):
        renew = (lambda: tokens.redeem_ticket(service, ticket, FEED_TICKET)) if ticket else None
        return event_stream(call, topic, look_for_frames, after, renew)
    return notices(wait_for(call, topic, look_for_page, lambda p: bool(p.entries)))


@route(
    "POST",
    f"{FEED}/tickets",
    tag="Players",
    auth="required",
    body=schemas.Nothing,
    example={},
    replies={201: schemas.Ticket},
)
def create_feed_ticket(call: Call) -> Json:
    """Get a ticket with which an EventSource can read your feed.

    It is good for nothing else. It lapses five minutes after its last use, and with the token
    that it was made with.
    """
    assert call.bearer
    ticket, expires_at = tokens.issue_ticket(call.service, call.bearer, FEED_TICKET)
    url = path_of(f"{FEED}?ticket={ticket}")
    return {"ticket": ticket, "url": url, "expires_at": time_to_json(expires_at)}

import orjson
from flask import Response

from cardhockey.api import present_feed
from cardhockey.api.calls import Call
from cardhockey.api.following import (
    EVENT_STREAM,
    Batch,
    Frame,
    event_stream,
    wait_for,
    wants_stream,
)
from cardhockey.api.links import path_of
from cardhockey.api.routing import Reply, route
from cardhockey.api.schemas import requests, views
from cardhockey.api.schemas.feed import NOW, FeedQuery, NoticePage
from cardhockey.app import feed
from cardhockey.engine.forms import time_to_json
from cardhockey.engine.plain import Json
from cardhockey.feed.notices import OLDEST, FeedPage
from cardhockey.refusals import CursorExpired, LimitReached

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
        call.bearer = feed.redeem_ticket(service, ticket)
    player, topic = call.player, feed.topic(call.player)
    after = call.query.get("after", OLDEST)
    if after == NOW:
        after = feed.latest(service, player)

    def look_for_page(_: str) -> FeedPage:
        return feed.read(service, player, after, call.query["limit"])

    def look_for_frames(reached: int, _: str) -> Batch:
        page = feed.read(service, player, reached)
        frames = [Frame(e.cursor, orjson.dumps(present_feed.notice(e))) for e in page.entries]
        return Batch(frames, page.latest if frames else reached, over=False)

    if wants_stream(call):
        renew = (lambda: feed.redeem_ticket(service, ticket)) if ticket else None
        return event_stream(call, topic, look_for_frames, after, renew)
    return present_feed.notices(wait_for(call, topic, look_for_page, lambda p: bool(p.entries)))


@route(
    "POST",
    f"{FEED}/tickets",
    tag="Players",
    auth="required",
    body=requests.Nothing,
    example={},
    replies={201: views.Ticket},
)
def create_feed_ticket(call: Call) -> Json:
    """Get a ticket with which an EventSource can read your feed.

    It is good for nothing else. It lapses five minutes after its last use, and with the token
    that it was made with.
    """
    assert call.bearer
    ticket, expires_at = feed.issue_ticket(call.service, call.bearer)
    url = path_of(f"{FEED}?ticket={ticket}")
    return {"ticket": ticket, "url": url, "expires_at": time_to_json(expires_at)}

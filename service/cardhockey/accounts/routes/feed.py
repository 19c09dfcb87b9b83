"""An account's feed."""

import re
from typing import Any, Final, Literal

from flask import Response

from cardhockey.accounts.replies import Notice, NoticePage, Ticket
from cardhockey.accounts.rules.feed import OLDEST, Entry, FeedPage, feed_topic
from cardhockey.accounts.rules.tokens import FEED_TICKET
from cardhockey.accounts.use_cases import feed
from cardhockey.http import tickets
from cardhockey.http.calls import Call
from cardhockey.http.fields import PageQuery, Text, WaitQuery
from cardhockey.http.following import (
    EVENT_STREAM,
    Batch,
    Cursor,
    Frame,
    event_stream,
    wait_for,
    wants_stream,
)
from cardhockey.http.routing import Reply, route
from cardhockey.http.schemas import about
from cardhockey.news import News
from cardhockey.refusals import CursorExpired, LimitReached
from cardhockey.replies import moment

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


def notice(entry: Entry) -> Notice:
    ids = dict(zip(entry.kind.fields, entry.ids, strict=True))
    return Notice(str(entry.cursor), entry.kind.name, moment(entry.at), **ids)


def notices(page: FeedPage) -> NoticePage:
    cursor = str(page.cursor)
    return NoticePage(tuple(map(notice, page.entries)), cursor if page.more else None, cursor)


class NoticeCursor(Cursor):
    def __init__(self, call: Call, after: int | str) -> None:
        self._service, self._player = service, player = call.service, call.player
        start = feed.latest(service, player) if after == NOW else int(after)
        super().__init__(feed_topic(player), start)

    def look(self, news: News) -> Batch:
        page = feed.read(self._service, self._player, self.after)
        frames = [Frame.of(entry.cursor, notice(entry)) for entry in page.entries]
        return Batch(frames, page.latest if frames else page.cursor, over=False)


FEED = "/v1/me/events"


@route(
    "GET",
    FEED,
    tag="Players",
    scopes=["read", "play"],
    query=FeedQuery,
    headers={"Last-Event-ID": "For a stream, the cursor to resume after. It outranks `after`."},
    replies={
        200: Reply(
            "The notices, oldest first.", {"application/json": NoticePage, EVENT_STREAM: None}
        )
    },
    refuses=[CursorExpired, LimitReached],
)
def get_notices(call: Call) -> NoticePage | Response:
    """Get the notices of your feed, wait for them, or stream them.

    The feed tells of invitations, of matches, tournaments and ladders starting and ending, of
    verdicts on uploads and of settled ratings. If you go on from the last `cursor`, you miss none
    and get none twice. With `Accept: text/event-stream` these are server-sent events, each with
    its cursor as `id` and a Notice as `data`. Send either a token or a ticket.
    """
    renew = tickets.admit(call, FEED_TICKET)
    cursor = NoticeCursor(call, call.query.get("after", OLDEST))
    if wants_stream(call):
        return event_stream(call, cursor, renew)

    def look(_: News) -> FeedPage:
        return feed.read(call.service, call.player, cursor.after, call.query["limit"])

    return notices(wait_for(call, cursor.topic, look, lambda page: bool(page.entries)))


@tickets.route(f"{FEED}/tickets", tag="Players", scopes=["read", "play"])
def create_feed_ticket(call: Call) -> Ticket:
    """Get a ticket with which an EventSource can read your feed.

    It is good for nothing else. It lapses five minutes after its last use, and with the token
    that it was made with.
    """
    return tickets.issue(Ticket, call, FEED_TICKET, FEED)

"""Notices as JSON."""

from cardhockey.engine.forms import time_to_json
from cardhockey.engine.plain import Json
from cardhockey.feed.notices import Entry, FeedPage


def notice(entry: Entry) -> Json:
    envelope = {"cursor": str(entry.cursor), "kind": entry.kind.name, "at": time_to_json(entry.at)}
    return envelope | dict(zip(entry.kind.fields, entry.ids, strict=True))


def notices(page: FeedPage) -> Json:
    cursor, items = str(page.cursor), list(map(notice, page.entries))
    return {"items": items, "next": cursor if page.more else None, "cursor": cursor}

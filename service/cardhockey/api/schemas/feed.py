"""The account feed's query and notices."""

import re
from typing import Any, Final, Literal

from marshmallow import Schema, fields

from cardhockey.api.schemas.base import OneOf, Output, about, nested
from cardhockey.api.schemas.derived import make_schema, one_word
from cardhockey.api.schemas.forgiving import PageQuery, Text, WaitQuery
from cardhockey.feed.notices import Kind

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

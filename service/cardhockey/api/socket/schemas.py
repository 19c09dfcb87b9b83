"""The socket's query, and what a client may send on it."""

import math
from typing import Any, TypeAlias, TypeGuard

from marshmallow import ValidationError, fields

from cardhockey.accounts.routes import feed
from cardhockey.http.fields import Choice, Text, Whole, flag
from cardhockey.http.flat import FlatOneOf
from cardhockey.http.schemas import Input, about
from cardhockey.matches.routes import moves

MessageId: TypeAlias = str | float | None

_LONGEST_ID = 128
_LARGEST_ID = 2**63 - 1
ID_FORM = {"type": ["string", "number"], "maxLength": _LONGEST_ID}


def is_id(value: object) -> TypeGuard[MessageId]:
    if type(value) is str:
        return len(value) <= _LONGEST_ID
    if type(value) is float:
        return math.isfinite(value)
    return value is None or (type(value) is int and abs(value) <= _LARGEST_ID)


class _Id(fields.Field[MessageId]):
    def _deserialize(self, value: Any, attr: str | None, data: Any, **kwargs: Any) -> MessageId:
        if not is_id(value):
            raise ValidationError(f"give a number, or a text of up to {_LONGEST_ID} characters")
        return value


class _Move(fields.Field[Any]):
    """It is read apart from its message, so that a fault in it is named as the route names it."""

    def _deserialize(self, value: Any, attr: str | None, data: Any, **kwargs: Any) -> Any:
        if not isinstance(value, dict):
            raise ValidationError("give a JSON object, such as one of `legal_moves`")
        return value


class SocketQuery(Input):
    ticket = Text(metadata=about("In place of a token, for a browser."))
    after = feed.FeedCursor(
        "Send the notices after this cursor. Empty means all that are kept. The default is `now`."
    )
    events = flag("With false, you get the events only of what you `follow`.", default=True)


class _Sent(Input):
    id = _Id(
        allow_none=True,
        metadata=about("Your own name for this message. It comes back in the answer.") | ID_FORM,
    )


class _AboutOne(_Sent):
    match_id = Text(metadata=about("Give this or `tournament_id`."))
    tournament_id = Text()


class MoveMessage(_Sent):
    """Make a move, or resign."""

    type = Choice(["move"], required=True)
    match_id = Text(required=True)
    move = _Move(required=True, metadata={"one_of": moves.Move})
    key = Text(metadata=about("As the Idempotency-Key header."))


class FollowMessage(_AboutOne):
    """Ask for the events of a match or a tournament, until it ends."""

    type = Choice(["follow"], required=True)
    after = Whole(metadata=about("Send the events after this version. The default is 0."))


class UnfollowMessage(_AboutOne):
    """Stop following. The events of your own matches keep coming."""

    type = Choice(["unfollow"], required=True)


class PingMessage(_Sent):
    """Ask for an answer, which gives the cursor of your feed."""

    type = Choice(["ping"], required=True)


ClientMessage = FlatOneOf(
    "ClientMessage",
    "type",
    {
        "move": MoveMessage,
        "follow": FollowMessage,
        "unfollow": UnfollowMessage,
        "ping": PingMessage,
    },
)

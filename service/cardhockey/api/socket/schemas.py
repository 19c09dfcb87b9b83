"""The socket's query and messages."""

import math
from typing import Any, TypeAlias, TypeGuard

from marshmallow import Schema, ValidationError, fields

from cardhockey.accounts.routes import feed
from cardhockey.http.derived import make_schema, one_word
from cardhockey.http.fields import Choice, Text, Whole
from cardhockey.http.flat import FlatOneOf
from cardhockey.http.schemas import Either, Input, OneOf, Output, Problem, about
from cardhockey.matches.routes import moves, views
from cardhockey.tournaments.routes import views as tournament_views

MessageId: TypeAlias = str | float | None

_LONGEST_ID = 128
_LARGEST_ID = 2**63 - 1
_OPTIONAL = {"x-optional": True}


def is_id(value: object) -> TypeGuard[MessageId]:
    if type(value) is str:
        return len(value) <= _LONGEST_ID
    if type(value) is float:
        return math.isfinite(value)
    return value is None or (type(value) is int and abs(value) <= _LARGEST_ID)


class _Id(fields.Field[MessageId]):
    def __init__(self, description: str) -> None:
        form = {"type": ["string", "number"], "maxLength": _LONGEST_ID}
        super().__init__(allow_none=True, metadata=about(description) | form)

    def _deserialize(self, value: Any, attr: str | None, data: Any, **kwargs: Any) -> MessageId:
        if not is_id(value):
            raise ValidationError(f"give a number, or a text of up to {_LONGEST_ID} characters")
        return value


class _Move(Either):
    """It is read apart from its message, so that a fault in it is named as the route names it."""

    def __init__(self) -> None:
        super().__init__(moves.Move)
        self.required = True

    def _deserialize(self, value: Any, attr: str | None, data: Any, **kwargs: Any) -> Any:
        if not isinstance(value, dict):
            raise ValidationError("give a JSON object, such as one of `legal_moves`")
        return value


class SocketQuery(Input):
    ticket = Text(metadata=about("In place of a token, for a browser."))
    after = feed.FeedCursor(
        "Send the notices after this cursor. Empty means all that are kept. The default is `now`."
    )
    events = fields.Bool(
        load_default=True,
        error_messages={"invalid": "give true or false"},
        metadata=about("With false, you get the events only of what you `follow`."),
    )


class SocketTicket(Output):
    ticket = fields.Str()
    url = fields.Str(metadata=about("The path to give a WebSocket."))
    expires_at = fields.DateTime()


class _Sent(Input):
    id = _Id("Your own name for this message. It comes back in the answer.")


class _AboutOne(_Sent):
    match_id = Text(metadata=about("Give this or `tournament_id`."))
    tournament_id = Text()


class MoveMessage(_Sent):
    """Make a move, or resign."""

    type = Choice(["move"], required=True)
    match_id = Text(required=True)
    move = _Move()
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


class TurnMessage(Output):
    """You have a legal move."""

    type = one_word(["turn"])
    match = Either(views.Match)


class EventsMessage(Output):
    """What has happened in a match, as you may see it."""

    type = one_word(["events"])
    match_id = fields.Str()
    events = fields.List(Either(views.Event))


class TournamentEventsMessage(Output):
    """What has happened in a tournament that you follow."""

    type = one_word(["tournament_events"])
    tournament_id = fields.Str()
    events = fields.List(Either(tournament_views.Event))


class AcceptedMessage(Output):
    """Your message was carried out. A move is stored by now."""

    type = one_word(["accepted"])
    id = _Id("That of your message.")
    match_id = fields.Str(metadata=about("For a move.") | _OPTIONAL)
    version = fields.Int(metadata=about("For a move, the version just after it.") | _OPTIONAL)
    cursor = fields.Str(metadata=about("For a ping, how far your notices have come.") | _OPTIONAL)


class RefusedMessage(Output):
    """Your message was not carried out, or something that you follow is gone."""

    type = one_word(["refused"])
    id = _Id("That of your message. Null if it had none, or this answers no message.")
    problem = fields.Nested(Problem)
    retry_after = fields.Int(metadata=about("Seconds to wait.") | _OPTIONAL)
    match_id = fields.Str(metadata=about("A match that was removed.") | _OPTIONAL)
    tournament_id = fields.Str(metadata=about("A tournament that was removed.") | _OPTIONAL)


def _as_message(notice: Schema) -> type[Schema]:
    parts = {"type": one_word(["notice"]), **notice.declared_fields}
    return make_schema(f"{type(notice).__name__}Message", parts, notice.__doc__ or "")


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
ServerMessage = OneOf(
    "ServerMessage",
    "type",
    {
        "turn": TurnMessage,
        "events": EventsMessage,
        "tournament_events": TournamentEventsMessage,
        "notice": OneOf(
            "NoticeMessage",
            "kind",
            {kind: _as_message(each) for kind, each in feed.Notice.options.items()},
        ),
        "accepted": AcceptedMessage,
        "refused": RefusedMessage,
    },
)

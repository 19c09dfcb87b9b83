"""What a client may send. Reading it is pure: any bytes give a `Message`, and nothing raises."""

import math
from collections.abc import Mapping
from typing import Any, NamedTuple, TypeAlias, TypeGuard

from marshmallow import ValidationError, fields

from cardhockey.engine.documents import MAX_DEPTH, Unreadable
from cardhockey.engine.plain import Json
from cardhockey.engine.refusals import Invalid, Refusal
from cardhockey.http.fields import Choice, Text, Whole
from cardhockey.http.schemas import Input, OneOf, about, load, read_object
from cardhockey.matches.routes import moves

MessageId: TypeAlias = str | float | None

_KINDS = {f"{kind}_id": kind for kind in ("match", "tournament", "ladder")}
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


class _Sent(Input):
    id = _Id(
        allow_none=True,
        metadata=about("Your own name for this message. It comes back in the answer.") | ID_FORM,
    )


class _AboutOne(_Sent):
    match_id = Text(metadata=about("Give this, `tournament_id` or `ladder_id`."))
    tournament_id = Text()
    ladder_id = Text()


class MoveMessage(_Sent):
    """Make a move, or resign."""

    type = Choice(["move"], required=True)
    match_id = Text(required=True)
    move = _Move(required=True, metadata={"one_of": moves.Move})
    key = Text(metadata=about("As the Idempotency-Key header."))


class FollowMessage(_AboutOne):
    """Ask for the events of a match or a contest, until it ends."""

    type = Choice(["follow"], required=True)
    after = Whole(metadata=about("Send the events after this version. The default is 0."))


class UnfollowMessage(_AboutOne):
    """Stop following. The events of your own matches keep coming."""

    type = Choice(["unfollow"], required=True)


class PingMessage(_Sent):
    """Ask for an answer, which gives the cursor of your feed."""

    type = Choice(["ping"], required=True)


ClientMessage = OneOf(
    "ClientMessage",
    "type",
    {
        "move": MoveMessage,
        "follow": FollowMessage,
        "unfollow": UnfollowMessage,
        "ping": PingMessage,
    },
)


class Subject(NamedTuple):
    kind: str  # "match", "tournament", "ladder" or "nothing"
    id: str

    @property
    def topic(self) -> str:
        return f"{self.kind}:{self.id}"


class Message(NamedTuple):
    id: MessageId
    type: str  # as it was sent, or "faulty" if there is a `refusal`
    subject: Subject = Subject("nothing", "")
    sent: Mapping[str, Any] = {}  # its fields, with any `move` as the route reads it
    refusal: Refusal | None = None


def read_message(data: bytes, *, is_text: bool = True, max_depth: int = MAX_DEPTH) -> Message:
    id_ = None
    try:
        if not is_text:
            raise Unreadable("This is a binary frame. Send JSON in a text frame.")
        document = read_object(data, "message", max_depth)
        if is_id(given := document.get("id")):
            id_ = given
        sent = load(ClientMessage, document)
        if sent["type"] == "ping":
            return Message(id_, "ping")
        if sent["type"] == "move":
            sent["move"] = load(moves.Move, sent["move"])
        return Message(id_, sent["type"], _subject(sent), sent)
    except Refusal as refusal:
        return Message(id_, "faulty", refusal=refusal)


def _subject(sent: Json) -> Subject:
    named = sent.keys() & _KINDS.keys()
    if len(named) != 1:
        raise Invalid("match_id", "give just one of this, tournament_id and ladder_id")
    [field] = named
    return Subject(_KINDS[field], sent[field])

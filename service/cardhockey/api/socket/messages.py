"""Reading what a client sends. Pure: any bytes give a `Message`, and nothing raises."""

from typing import Literal, NamedTuple, TypeAlias

from cardhockey.api.socket.schemas import ClientMessage, MessageId, is_id
from cardhockey.engine.documents import MAX_DEPTH, Unreadable, read_json
from cardhockey.engine.plain import Json
from cardhockey.engine.refusals import Invalid, Refusal
from cardhockey.http.schemas import load
from cardhockey.matches.routes import moves


class Subject(NamedTuple):
    kind: Literal["match", "tournament"]
    id: str

    @property
    def topic(self) -> str:
        return f"{self.kind}:{self.id}"


class Move(NamedTuple):
    subject: Subject
    body: Json  # as the route reads it
    key: str | None


class Follow(NamedTuple):
    subject: Subject
    after: int


class Unfollow(NamedTuple):
    subject: Subject


class Ping(NamedTuple):
    subject: None = None


class Faulty(NamedTuple):
    refusal: Refusal
    subject: None = None


Order: TypeAlias = Move | Follow | Unfollow | Ping | Faulty


class Message(NamedTuple):
    id: MessageId
    order: Order


def read_message(data: bytes, *, is_text: bool = True, max_depth: int = MAX_DEPTH) -> Message:
    id_ = None
    try:
        if not is_text:
            raise Unreadable("This is a binary frame. Send JSON in a text frame.")
        document = _read_object(data, max_depth)
        if is_id(given := document.get("id")):
            id_ = given
        return Message(id_, _read_order(document))
    except Refusal as refusal:
        return Message(id_, Faulty(refusal))


def _read_object(data: bytes, max_depth: int) -> Json:
    try:
        document = read_json(data, max_depth=max_depth)
    except Unreadable as error:
        raise Unreadable(f"The message cannot be read. {error}") from None
    if not isinstance(document, dict):
        raise Invalid("message", "send a JSON object")
    return document


def _read_order(document: Json) -> Order:
    sent = load(ClientMessage, document)
    match sent["type"]:
        case "move":
            return Move(_subject(sent), load(moves.Move, sent["move"]), sent.get("key"))
        case "follow":
            return Follow(_subject(sent), sent.get("after", 0))
        case "unfollow":
            return Unfollow(_subject(sent))
    return Ping()


def _subject(sent: Json) -> Subject:
    if ("match_id" in sent) == ("tournament_id" in sent):
        raise Invalid("match_id", "give either this or tournament_id")
    if "match_id" in sent:
        return Subject("match", sent["match_id"])
    return Subject("tournament", sent["tournament_id"])

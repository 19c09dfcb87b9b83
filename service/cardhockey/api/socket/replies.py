"""What the server sends on the socket. A notice is sent as it is, with a `type`."""

from typing import Annotated, Any, Literal, TypeAlias

from cardhockey.api.socket.messages import ID_FORM
from cardhockey.engine import Entry
from cardhockey.http.problems import Problem
from cardhockey.ladders.rules.events import Event as LadderEvent
from cardhockey.matches.replies import MatchView
from cardhockey.replies import Model
from cardhockey.tournaments.rules.events import Event as TournamentEvent

_Id: TypeAlias = Annotated[Any, ID_FORM, {"type": ["string", "number", "null"]}]


class TurnMessage(Model):
    """You have a legal move."""

    type: Literal["turn"]
    match: MatchView


class EventsMessage(Model):
    """What has happened in a match, as you may see it."""

    type: Literal["events"]
    match_id: str
    events: list[Entry]


class TournamentEventsMessage(Model):
    """What has happened in a tournament that you follow."""

    type: Literal["tournament_events"]
    tournament_id: str
    events: list[TournamentEvent]


class LadderEventsMessage(Model):
    """What has happened on a ladder that you follow."""

    type: Literal["ladder_events"]
    ladder_id: str
    events: list[LadderEvent]


class ChangedMessage(Model):
    """Something may have changed that no event or notice tells of, so read it again.

    With a `match_id`, that is the name or avatar of one of its players. With none, it is your
    settings, your tokens or a rematch that is on offer.
    """

    type: Literal["changed"]
    match_id: str | None


class AcceptedMessage(Model):
    """Your message was carried out. A move is stored by now."""

    type: Literal["accepted"]
    id: Annotated[_Id, "That of your message."]
    match_id: Annotated[str | None, "For a move."] = None
    version: Annotated[int | None, "For a move, the version just after it."] = None
    cursor: Annotated[str | None, "For a ping, how far your notices have come."] = None

    optional = "match_id", "version", "cursor"


class RefusedMessage(Model):
    """Your message was not carried out, or something that you follow is gone."""

    type: Literal["refused"]
    id: Annotated[_Id, "That of your message. Null if it had none, or this answers no message."]
    problem: Problem
    retry_after: Annotated[int | None, "Seconds to wait."] = None
    match_id: Annotated[str | None, "A match that was removed."] = None
    tournament_id: Annotated[str | None, "A tournament that was removed."] = None
    ladder_id: Annotated[str | None, "A ladder that was removed."] = None

    optional = "retry_after", "match_id", "tournament_id", "ladder_id"


Answer: TypeAlias = AcceptedMessage | RefusedMessage

"""Invitations, changes of seat, absent players and rematches."""

from marshmallow import fields

from cardhockey.api.schemas import views
from cardhockey.api.schemas.base import Input, Output, about
from cardhockey.api.schemas.derived import field_for
from cardhockey.api.schemas.forgiving import Text, Whole
from cardhockey.engine import Seat


class NewSeat(Input):
    seat = Whole(0, 3, required=True, metadata=about("The seat to move to."))


class Invitation(Input):
    player = Text(
        lambda text: text.strip().lower().removeprefix("player:"),
        required=True,
        metadata=about("A player's id, or `player:ID`."),
    )
    seat = Whole(
        0,
        3,
        allow_none=True,
        load_default=None,
        metadata=about("An open or a kept seat. The default is the first open one."),
    )


class Absence(Output):
    """Whom the table is waiting for, and what the caller may do about it now."""

    player = fields.Str(
        allow_none=True,
        metadata=about("The id of the player to move or, before the start, of the creator."),
    )
    seat = field_for(Seat | None, metadata=about("The seat to move. Null before the start."))
    bot_seconds = fields.Float(metadata=about("How long they must be gone for a bot to come in."))
    end_seconds = fields.Float(metadata=about("How long they must be gone for the match to end."))
    may_send_bot = fields.Bool(metadata=about("By `hand-over`, or before the start by `fill`."))
    may_end = fields.Bool(metadata=about("By `abandon`, or before the start by `cancel`."))


class RematchOffer(Output):
    match = fields.Nested(views.MatchSummary, allow_none=True, metadata=about("Null if none."))

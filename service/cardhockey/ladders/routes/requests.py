"""What can be asked about ladders."""

from typing import get_args

from marshmallow import fields

from cardhockey.bots.house import HOUSE_BOTS
from cardhockey.contests.routes.schemas import Deadline, NewContest, Withdrawal, member_field
from cardhockey.http.fields import Choice, Choices, PageQuery, Text, entrant_field
from cardhockey.http.schemas import Input, about
from cardhockey.ladders.rules.state import Status


class NewLadder(NewContest):
    closes_at = Deadline("It closes by itself at this time.")
    house_bots = fields.List(
        Choice([f"bot:{bot}" for bot in HOUSE_BOTS]),
        metadata=about("The default is all but the expert. `bot:greedy` always takes part."),
    )


class LadderInvitations(Input):
    entrants = fields.List(entrant_field("`player:ID`."), required=True)


class LadderWithdrawal(Withdrawal):
    pass


class NewClose(Input):
    closes_at = Deadline(
        "With null, it waits to be closed by hand.", required=True, allow_none=True
    )


class Extension(Input):
    entrant = member_field(required=True)
    until = Deadline("Null takes the extension back.", required=True, allow_none=True)


class LaddersQuery(PageQuery):
    status = Choices(get_args(Status))


class MemberQuery(Input):
    entrant = member_field(load_default="me")


class LossesQuery(MemberQuery):
    submission = Text(str.strip, metadata=about("Which version. The default is the current one."))

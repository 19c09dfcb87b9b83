"""What can be asked about ladders."""

from typing import Any, get_args

from marshmallow import fields

from cardhockey.bots.house import HOUSE_BOTS
from cardhockey.contests.routes.schemas import Deadline, Withdrawal, member_field
from cardhockey.contests.rules.members import Registration
from cardhockey.contests.use_cases.terms import MAX_NAME_LENGTH
from cardhockey.engine.commands import Visibility
from cardhockey.engine.rulesets import RULESETS
from cardhockey.http.fields import (
    FUEL_FORM,
    LEAST_MEMORY_MB,
    MEMORY_FORM,
    MOVE_FUEL,
    NAME_FORM,
    Choice,
    Choices,
    Options,
    PageQuery,
    Text,
    Whole,
    entrant_field,
)
from cardhockey.http.schemas import Input, about
from cardhockey.ladders.rules.state import Status


class NewLadder(Input):
    name = Text(metadata=NAME_FORM | {"maxLength": MAX_NAME_LENGTH})
    ruleset = Choice(list(RULESETS), metadata=about("The default is `classic`."))
    options = fields.Nested(Options)
    registration = Choice(
        get_args(Registration), metadata=about("With `open`, anyone who has the id may join.")
    )
    visibility = Choice(
        get_args(Visibility),
        metadata=about("`unlisted`, the default, is open to anyone who has its id."),
    )
    closes_at = Deadline("It closes by itself at this time.")
    house_bots = fields.List(
        Choice([f"bot:{bot}" for bot in HOUSE_BOTS]),
        metadata=about("The default is all but the expert. `bot:greedy` always takes part."),
    )
    move_fuel = Whole(*MOVE_FUEL, metadata=about("A version's fuel for a move.") | FUEL_FORM)
    memory_mb = Whole(LEAST_MEMORY_MB, metadata=about("Its memory for a seat.") | MEMORY_FORM)

    def on_bind_field(self, field_name: str, field_obj: fields.Field[Any]) -> None:
        field_obj.allow_none = True  # typed clients send null for a term that is not set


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

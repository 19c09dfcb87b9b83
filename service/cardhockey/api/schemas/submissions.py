"""Uploaded bots, their reports and their logs."""

from typing import get_args

from marshmallow import fields

from cardhockey.api.schemas.base import Input, Output, about, page_of
from cardhockey.api.schemas.derived import one_word, schema_for
from cardhockey.api.schemas.forgiving import (
    FUEL_FORM,
    MEMORY_FORM,
    NAME_FORM,
    Choice,
    Digits,
    Switch,
    Text,
)
from cardhockey.api.schemas.tournament_requests import LEAST_MEMORY_MB, MOVE_FUEL
from cardhockey.engine.rulesets import RULESETS
from cardhockey.submissions.reports import CheckReport, SeatLog
from cardhockey.submissions.state import Status


class UploadQuery(Input):
    name = Text(metadata=about("What matches call it. The default is made from yours.") | NAME_FORM)
    ruleset = Choice(list(RULESETS), metadata=about("The one game to check it for. Or else all."))
    move_fuel = Digits(
        *MOVE_FUEL, metadata=about("To check it with a tournament's larger budget.") | FUEL_FORM
    )
    memory_mb = Digits(LEAST_MEMORY_MB, metadata=about("The same, for memory.") | MEMORY_FORM)


class SubmissionChange(Input):
    public = Switch(required=True, metadata=about("Whether anyone may enter it."))


class Submission(Output):
    """One uploaded version of a bot."""

    id = fields.Str()
    name = fields.Str()
    owner = fields.Str(metadata=about("A player's id."))
    sha256 = fields.Str(metadata=about("Of the file."))
    size = fields.Int(metadata=about("Of the file, in bytes."))
    status = one_word(get_args(Status))
    entrant = fields.Str(metadata=about("What to put in `seats` or `entrants`."))
    rulesets = fields.List(fields.Str(), metadata=about("The games that it is accepted for."))
    public = fields.Bool()
    created_at = fields.DateTime()
    report = fields.Nested(
        schema_for(CheckReport),
        allow_none=True,
        metadata=about("For the owner only. Null while it is being checked.")
        | {"x-optional": True},
    )


SubmissionPage = page_of("SubmissionPage", Submission)
SeatLogPage = page_of("SeatLogPage", schema_for(SeatLog))

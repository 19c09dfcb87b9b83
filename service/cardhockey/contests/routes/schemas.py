"""What can be asked about any contest."""

import re
from contextlib import suppress
from typing import Any, get_args

from marshmallow import fields, validate

from cardhockey.contests.rules.members import Registration
from cardhockey.contests.rules.typed import ENCODINGS, as_deadline
from cardhockey.contests.use_cases.terms import MAX_NAME_LENGTH
from cardhockey.engine.rulesets import RULESETS
from cardhockey.http.fields import (
    FUEL_FORM,
    LEAST_MEMORY_MB,
    MEMORY_FORM,
    MOVE_FUEL,
    NAME_FORM,
    Choice,
    Choices,
    Digits,
    Options,
    PageQuery,
    Text,
    Time,
    Whole,
    flag,
    invitee_field,
    read_entrant,
    read_time,
    visibility_field,
)
from cardhockey.http.schemas import Input, about
from cardhockey.matches.routes.requests import LinesQuery, MatchFilters, SortedQuery

MOST_ASSISTANTS = 50


class NewContest(Input):
    name = Text(metadata=NAME_FORM | {"maxLength": MAX_NAME_LENGTH})
    ruleset = Choice(list(RULESETS), metadata=about("The default is `classic`."))
    options = fields.Nested(Options)
    registration = Choice(
        get_args(Registration), metadata=about("With `open`, anyone who has the id may join.")
    )
    visibility = visibility_field(private_to="its members and staff")
    move_fuel = Whole(
        *MOVE_FUEL,
        metadata=about("An uploaded bot's fuel for a move. The default is 2,500,000,000.")
        | FUEL_FORM,
    )
    memory_mb = Whole(
        LEAST_MEMORY_MB,
        metadata=about("An uploaded bot's memory for a seat. The default is 128.") | MEMORY_FORM,
    )

    def on_bind_field(self, field_name: str, field_obj: fields.Field[Any]) -> None:
        field_obj.allow_none = True  # typed clients send null for a term that is not set


def earlier_event(description: str) -> Text:
    """An event's id as it may be pasted: alone, or at the end of a link."""

    def read(text: str) -> str:
        if not (event := text.strip().rstrip("/").rpartition("/")[2]):
            raise ValueError("give the id of an earlier contest, or leave this out")
        return event

    return Text(read, metadata=about(description))


class RosterQuery(Input):
    label = Text(metadata=about("The heading or number of the column that tells the rows apart."))
    name = Text(metadata=about("The heading or number of the column of public names."))
    team = Text(metadata=about("That of the teams. Students with the same value share one entry."))
    anonymous = flag("Make up every public name, such as `Entrant 7`, in later lists too.")
    encoding = Choice(ENCODINGS, metadata=about("If it is neither Unicode nor `windows-1252`."))
    accounts_from = earlier_event(
        "An earlier contest of yours, whose labels keep their accounts. With an empty body,"
        " everyone from its rosters is entered."
    )
    preview = flag("Say what would be done, and do nothing.")


def member_field(purpose: str = "", **options: Any) -> Text:
    def read(text: str) -> str:
        with suppress(ValueError):
            return read_entrant(text)
        return text.strip()

    note = "`me`, an entrant such as `player:ID` or, for the staff, a roster's label."
    return Text(read, metadata=about(purpose + note), **options)


class Withdrawal(Input):
    entrant = member_field(allow_none=True)


class Assistants(Input):
    assistants = fields.List(
        invitee_field("`player:ID` or `@HANDLE`."),
        required=True,
        validate=validate.Length(max=MOST_ASSISTANTS, error="name at most {max}"),
    )


class MemberChoice(Input):
    entrant = member_field(required=True)


class LinkRequest(Input):
    entrants = fields.List(
        member_field(),
        validate=validate.Length(min=1, error="name someone, or leave this out for everyone"),
        metadata=about("The default is everyone from a roster who is still entered."),
    )


class NewMemberName(MemberChoice):
    name = Text(required=True, metadata=NAME_FORM)


class TeamChoice(MemberChoice):
    team = Text(
        required=True,
        allow_none=True,
        metadata=about("A team's label, which may be new. Null is for none.") | NAME_FORM,
    )


class NewEntry(Input):
    submission = Text(str.strip, required=True, metadata=about("The id of one of your own."))


class FolderQuery(Input):
    preview = flag("Say whose each file is, and upload nothing.")
    replace = flag("Replace the bots that members handed in themselves, too.")


class Deadline(Time):
    def __init__(self, description: str, **options: Any) -> None:
        super().__init__(f"{description} A date alone means the end of that day in UTC.", **options)
        self._read = lambda text: read_time(as_deadline(text))


def _read_number(text: str) -> int:
    if not re.fullmatch("[0-9]{1,13}", text.strip()):
        raise ValueError("give the `next` of an earlier page, as it was")
    return int(text)


class NumberedPageQuery(PageQuery):
    cursor = Text(_read_number, metadata=about("The `next` of the page before."))


class EntrantQuery(Input):
    entrant = member_field(required=True)


class _ContestFilters(MatchFilters):
    entrant = member_field("Only this one's matches. A name in the standings will do. ")
    opponent = member_field("Only matches against this one. ")
    round = Digits(1)


class ContestMatchesQuery(NumberedPageQuery, _ContestFilters, SortedQuery):
    status = Choices(["playing", "finished"])


class ContestExportQuery(_ContestFilters):
    after = Digits(load_default=0, metadata=about("Begin after the match with this number."))


class ContestReplaysQuery(ContestExportQuery, LinesQuery):
    pass

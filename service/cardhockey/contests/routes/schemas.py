"""What can be asked about any contest, and what the API says of its members."""

from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from marshmallow import Schema, fields, validate

from cardhockey.contests.rules.rosters.skipping import SkippedRow
from cardhockey.contests.rules.typed import ENCODINGS, as_deadline
from cardhockey.contests.use_cases.registrar import Source
from cardhockey.http import derived
from cardhockey.http.fields import (
    NAME_FORM,
    Choice,
    Text,
    Time,
    entrant_field,
    flag,
    read_entrant,
    read_time,
)
from cardhockey.http.schemas import Input, about, page_of

MOST_ASSISTANTS = 50


@dataclass(frozen=True, slots=True)
class Named:
    entrant: str
    name: str
    avatar: str
    label: str | None
    real_name: str | None


def earlier_event(description: str) -> Text:
    """An event's id as it may be pasted: alone, or at the end of a link."""

    def read(text: str) -> str:
        if not (event := text.strip().rstrip("/").rpartition("/")[2]):
            raise ValueError("give the id of an earlier event, or leave this out")
        return event

    return Text(read, metadata=about(description))


class RosterQuery(Input):
    label = Text(metadata=about("The heading or number of the column that tells the rows apart."))
    name = Text(metadata=about("The heading or number of the column of public names."))
    anonymous = flag("Make up every public name, such as `Entrant 7`, in later lists too.")
    encoding = Choice(ENCODINGS, metadata=about("If it is neither Unicode nor `windows-1252`."))
    accounts_from = earlier_event(
        "An earlier event of yours, whose labels keep their accounts and tokens. With an empty"
        " body, everyone from its rosters is entered."
    )
    preview = flag("Say what would be done, and do nothing.")


def member_field(**options: Any) -> Text:
    def read(text: str) -> str:
        with suppress(ValueError):
            return read_entrant(text)
        return text.strip()

    note = "`me`, an entrant such as `player:ID` or, for the staff, a roster's label."
    return Text(read, metadata=about(note), **options)


class Withdrawal(Input):
    entrant = member_field(allow_none=True)


class Assistants(Input):
    assistants = fields.List(
        entrant_field("`player:ID`."),
        required=True,
        validate=validate.Length(max=MOST_ASSISTANTS, error="name at most {max}"),
    )


class MemberChoice(Input):
    entrant = member_field(required=True)


class NewMemberName(MemberChoice):
    name = Text(required=True, metadata=NAME_FORM)


@dataclass(frozen=True, slots=True)
class RosterAccount:
    """`token` is null if it was revoked, or made with another of the organiser's tokens."""

    label: str
    name: str
    id: str
    entrant: str
    token: str | None
    real_name: str | None


@dataclass(frozen=True, slots=True)
class SignIn:
    """`link` signs the student in, and opens the event. It is null wherever `token` is."""

    label: str
    name: str
    entrant: str
    token: str | None
    link: str | None
    real_name: str | None


@dataclass(frozen=True, slots=True)
class RosterMember:
    """`account` says whether one would be opened, carried over, entered again or left as it is."""

    label: str
    name: str
    account: Source
    real_name: str | None


def _reply(name: str, item: type) -> type[Schema]:
    def noted(kind: object, note: str) -> fields.Field[object]:
        return derived.field_for(kind, metadata=about(note))

    parts: dict[str, fields.Field[Any]] = {
        "items": fields.List(fields.Nested(derived.schema_for(item))),
        "next": noted(str | None, "Always null: the list is whole."),
        "label_column": noted(str | None, "The heading of the labels. Null with no file."),
        "name_column": noted(str | None, "That of the public names. Null if none gave any."),
        "skipped": noted(list[SkippedRow], "Each row that was not entered, and why."),
        "notes": noted(list[str], "Anything else that the organiser should know."),
    }
    return derived.make_schema(name, parts)


Roster = _reply("Roster", RosterAccount)
RosterPreview = _reply("RosterPreview", RosterMember)
SignInPage = page_of("SignInPage", derived.schema_for(SignIn))


class NewEntry(Input):
    submission = Text(str.strip, required=True, metadata=about("The id of one of your own."))


class FolderQuery(Input):
    preview = flag("Say whose each file is, and upload nothing.")
    replace = flag("Replace the bots that members handed in themselves, too.")


class Deadline(Time):
    def __init__(self, description: str, **options: Any) -> None:
        super().__init__(f"{description} A date alone means the end of that day in UTC.", **options)
        self._read = lambda text: read_time(as_deadline(text))

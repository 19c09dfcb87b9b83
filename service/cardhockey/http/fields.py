"""Fields that read input as people type it, and give it in its one canonical form."""

import math
import re
import reprlib
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, get_args

from marshmallow import ValidationError, fields, validate

from cardhockey.accounts.rules.players import COUNTRIES
from cardhockey.config import Config
from cardhockey.engine import parse_card
from cardhockey.engine.commands import Visibility
from cardhockey.engine.forms import time_from_json
from cardhockey.engine.rulesets import RULESETS
from cardhockey.http.schemas import Input, about
from cardhockey.ids import ID

CARD_PATTERN = "^[A2-9TJQK][HSDC]$"
PARTICIPANT_PATTERN = "(bot|player):[A-Za-z0-9_.-]{1,64}"
# No control characters, other than the kinds of white space, which are read as one space.
NAME_FORM = {
    "minLength": 1,
    "maxLength": Config().max_name_length,
    "pattern": r"^[^\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f]+$",
}
SEED_FORM = {"maxLength": Config().max_seed_length}
FUEL_FORM, MEMORY_FORM = {"maximum": Config().max_move_fuel}, {"maximum": Config().max_sandbox_mb}
LARGEST = 2**31 - 1
PAGE_SIZE, LARGEST_PAGE = 50, 200

_JOINER = re.compile(r"(?<=[^\W\d_])[-_](?=[^\W\d_])")  # between letters: -1 is not 1


class Text(fields.Str):
    """Text, passed through a reader that may raise `ValueError`."""

    def __init__(self, read: Callable[[str], Any] = str, **options: Any) -> None:
        super().__init__(error_messages={"invalid": "give text"}, **options)
        self._read = read

    def _deserialize(self, value: Any, attr: str | None, data: Any, **kwargs: Any) -> Any:
        try:
            return self._read(super()._deserialize(value, attr, data, **kwargs))
        except ValueError as error:
            raise ValidationError(str(error)) from None


class Choice(Text):
    """One of some ids, or its name, whatever the case and the spacing."""

    def __init__(self, choices: Iterable[str], **options: Any) -> None:
        self._ids = list(choices)
        names = choices if isinstance(choices, Mapping) else {}
        self._known: dict[str, str] = {_loose(name): each for each, name in names.items()}
        self._known |= {_loose(each): each for each in self._ids}
        super().__init__(self._choose, validate=validate.OneOf(self._ids), **options)

    def _choose(self, text: str) -> str:
        if (choice := self._known.get(_loose(text))) is None:
            raise ValueError(f"{reprlib.repr(text)} is not one of {', '.join(self._ids)}")
        return choice


class Choices(fields.Field[frozenset[str]]):
    """In a query, one or more of some ids. They are separated by commas, or given one by one."""

    def __init__(self, choices: Iterable[str]) -> None:
        ids = list(choices)
        self._one, one = Choice(ids), {"type": "string", "enum": ids}
        form = {"anyOf": [one, {"type": "array", "items": one}]}
        description = about("Any of these. Separate them with commas, or repeat the parameter.")
        super().__init__(metadata=description | form)

    def _deserialize(self, value: str, attr: Any, data: Any, **kwargs: Any) -> frozenset[str]:
        words = {word for word in value.split(",") if word.strip()} or {value}
        return frozenset(map(self._one.deserialize, sorted(words)))


class Country(Choice):
    def __init__(self, **options: Any) -> None:
        super().__init__(COUNTRIES, **options)
        self._known |= {"czechia": "CZ", "usa": "US"}


class Card(Text):
    def __init__(self, **options: Any) -> None:
        description = about("Rank then suit. `10h` and `10♥` are read as `TH`.", "TH")
        super().__init__(parse_card, metadata=description | {"pattern": CARD_PATTERN}, **options)


class Whole(fields.Int):
    """A whole number in a body."""

    def __init__(self, least: int = 0, most: int = LARGEST, **options: Any) -> None:
        message = f"give a whole number from {least} to {most}"
        bounds = validate.Range(least, most, error=message)
        super().__init__(validate=bounds, error_messages={"invalid": message}, **options)

    def _deserialize(self, value: Any, attr: str | None, data: Any, **kwargs: Any) -> int:
        if type(value) is int or (type(value) is float and value.is_integer()):
            return int(value)
        raise self.make_error("invalid")


class Digits(Whole):
    """A whole number in a query."""

    def _deserialize(self, value: Any, attr: str | None, data: Any, **kwargs: Any) -> int:
        if re.fullmatch(r"\s*[0-9]{1,20}\s*", value):
            return int(value)
        raise self.make_error("invalid")


class Number(fields.Float):
    """A number in a body."""

    def _deserialize(self, value: Any, attr: str | None, data: Any, **kwargs: Any) -> float:
        if type(value) is int or (type(value) is float and math.isfinite(value)):
            return value
        raise ValidationError("give a number")


class Switch(fields.Bool):
    def _deserialize(self, value: Any, attr: str | None, data: Any, **kwargs: Any) -> bool:
        if isinstance(value, bool):
            return value
        raise ValidationError("give true or false")


class Time(Text):
    """A time or a date, read as milliseconds since 1970."""

    def __init__(self, description: str, **options: Any) -> None:
        metadata = about(description, "2026-03-01T19:30:00Z") | {"format": "date-time"}
        super().__init__(read_time, metadata=metadata, **options)


class PageQuery(Input):
    cursor = Text(lambda text: read_cursor(text), metadata=about("The `next` of the page before."))
    limit = Digits(
        1,
        load_default=PAGE_SIZE,
        post_load=lambda limit: min(limit, LARGEST_PAGE),
        metadata=about(f"The most items wanted. A page has at most {LARGEST_PAGE}."),
    )


class WaitQuery(Input):
    wait = fields.Float(
        load_default=0,
        validate=validate.Range(0, error="give 0 or more seconds"),
        metadata=about("Seconds to wait if there is nothing yet. The server waits 60 at most."),
    )


class EventsQuery(WaitQuery):
    after = Digits(load_default=0, metadata=about("Give the events after this version."))


def read_cursor(text: str) -> str:
    if not re.fullmatch(rf"[0-9]{{13}}\.{ID.pattern}", text.strip()):
        raise ValueError("give the `next` of an earlier page, as it was")
    return text.strip()


def read_participant(text: str, words: Iterable[str] = ()) -> str:
    """`bot:NAME`, `player:ID` or one of some words."""
    kind, colon, who = (part.strip() for part in text.partition(":"))
    if not colon and kind.lower() in words:
        return kind.lower()
    if kind.lower() in ("bot", "player") and re.fullmatch(r"[A-Za-z0-9_.-]{1,64}", who):
        return f"{kind.lower()}:{who.lower() if kind.lower() == 'player' else who}"
    forms = ", ".join([*words, "bot:NAME"])
    raise ValueError(f"{reprlib.repr(text)} is not {forms} or player:ID")


def read_time(text: str) -> int:
    # In a query, the plus sign of an offset arrives as a space.
    return time_from_json(re.sub(r"(:\d\d(?:\.\d+)?) (\d\d:?\d\d)$", r"\1+\2", text))


def _loose(text: str) -> str:
    return " ".join(_JOINER.sub(" ", text).split()).casefold()


def flag(description: str, *, default: bool = False) -> fields.Bool:
    return fields.Bool(
        load_default=default,
        error_messages={"invalid": "give true or false"},
        metadata=about(description),
    )


def visibility_field(private_to: str | None = None) -> Choice:
    choices = [each for each in get_args(Visibility) if private_to or each != "private"]
    more = f" `private` is for {private_to} alone." if private_to else ""
    note = f"`unlisted`, the default, is open to anyone who has its id.{more}"
    return Choice(choices, metadata=about(note))


MOVE_FUEL, LEAST_MEMORY_MB = (1_000_000, 2**53), 32  # with less, no Python bot could move


def read_entrant(text: str) -> str:
    return read_participant(text, ("me",))


def entrant_field(description: str, **options: Any) -> Text:
    metadata = about(description) | {"pattern": f"^(me|{PARTICIPANT_PATTERN})$"}
    return Text(read_entrant, metadata=metadata, **options)


def invitee_field(description: str, words: Sequence[str] = ("me",), **options: Any) -> Text:
    """As `entrant_field`, but `@HANDLE` will do too. It is read as `player:HANDLE`."""

    def read(text: str) -> str:
        return read_participant(re.sub(r"^\s*(player:)?@", "player:", text), words)

    forms = "|".join([*words, PARTICIPANT_PATTERN, "@[A-Za-z0-9_.-]{1,64}"])
    return Text(read, metadata=about(description) | {"pattern": f"^({forms})$"}, **options)


Options = Input.from_dict(
    {name: Switch() for rules in RULESETS.values() for name in rules.options}, name="Options"
)

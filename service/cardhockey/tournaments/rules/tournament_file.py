"""A tournament described in TOML. Its keys are the fields of `POST /v1/tournaments`."""

import difflib
import tomllib
from collections.abc import Collection, Mapping
from datetime import date, datetime, time
from typing import Any

from cardhockey.contests.rules.typed import read_text
from cardhockey.engine import plain
from cardhockey.engine.documents import Unreadable
from cardhockey.engine.plain import Json
from cardhockey.engine.refusals import Invalid
from cardhockey.engine.rulesets import RULESETS
from cardhockey.tournaments.rules.terms import Sprt, Terms

MAX_FILE_BYTES = 65_536

_SET_BY_A_LADDER = "common_deals", "panel"
_KEYS: Mapping[str, Any] = {
    **{key: kind for key, kind in plain.fields_of(Terms).items() if key not in _SET_BY_A_LADDER},
    "entrants": tuple[str, ...],
    "starts_at": str,
    "accounts_from": str,
}
_OPTIONS = [option for rules in RULESETS.values() for option in rules.options]


def read_tournament_file(data: bytes) -> Json:
    """The file's keys, checked for their names and types. The server checks their values."""
    if len(data) > MAX_FILE_BYTES:
        raise Unreadable(f"It is longer than {MAX_FILE_BYTES:,} bytes.")
    try:
        document = _parse(read_text(data))
    except tomllib.TOMLDecodeError as error:
        raise Unreadable(f"It is not TOML: {error}.") from None
    except (RecursionError, ValueError):
        raise Unreadable("It holds a value that is too long or too deeply nested.") from None
    if not document:
        raise Unreadable("There is nothing in it.")

    request = _with_known_keys(document, _KEYS, "")
    if isinstance(request.get("sprt"), dict):
        request["sprt"] = _with_known_keys(request["sprt"], plain.fields_of(Sprt), "sprt.")
    if isinstance(request.get("options"), dict):
        request["options"] = _with_known_keys(request["options"], _OPTIONS, "options.")
    if type(request.get("seed")) is int:
        request["seed"] = str(request["seed"])
    if isinstance(moment := request.get("starts_at"), date | time):
        if type(moment) is not date and not (isinstance(moment, datetime) and moment.tzinfo):
            raise Invalid("starts_at", "give a date, time and offset, like 2026-03-01T19:30:00Z")
        request["starts_at"] = moment.isoformat()
    for key, value in request.items():
        plain.read(_KEYS[key], value, key)
    return request


def _parse(text: str) -> Json:
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError:
        # Text copied from a web page has no-break spaces, which nobody can see.
        return tomllib.loads(text.replace("\xa0", " "))


def _with_known_keys(table: Json, known: Collection[str], path: str) -> Json:
    """`Turn-Seconds` is `turn_seconds`."""
    checked: Json = {}
    for written, value in table.items():
        key = written.strip().lower().replace("-", "_")
        if key in checked:
            raise Invalid(path + key, "this key is given twice")
        if key not in known:
            raise Invalid(path + ascii(written[:40])[1:-1], _advice(key[:40], known))
        checked[key] = value
    return checked


def _advice(key: str, known: Collection[str]) -> str:
    if key in _KEYS:
        return "this key belongs above the first [table]"
    if close := difflib.get_close_matches(key, known, 1):
        return f"there is no such key, but there is {close[0]}"
    return f"there is no such key. The keys are {', '.join(known)}"

"""JSON as people really save and send it."""

import json
import re
from typing import Any

from cardhockey.engine.refusals import Refusal
from cardhockey.text import decode

MAX_DEPTH = 16

_LONE_SURROGATE = re.compile("[\ud800-\udfff]")
_STRING = re.compile(r'"(?:[^"\\]|\\.)*+"?', re.DOTALL)


class Unreadable(Refusal):
    """The body is not JSON."""


def read_json(data: bytes, *, max_depth: int = MAX_DEPTH) -> Any:
    """Parse UTF-8, UTF-16 or UTF-32 JSON, with or without a byte order mark."""
    try:
        text = decode(data, json.detect_encoding(data))
    except UnicodeDecodeError as error:
        raise Unreadable(_explain_bytes(error)) from None
    if not text.strip():
        raise Unreadable("There is nothing in it.")
    if text.count("[") + text.count("{") > max_depth:
        _check_depth(text, max_depth)
    try:
        document = _DECODER.decode(text)
    except json.JSONDecodeError as error:
        raise Unreadable(_explain(error, text)) from None
    except ValueError:
        raise Unreadable("It holds a number with too many digits.") from None
    if "\\u" in text and _LONE_SURROGATE.search(json.dumps(document, ensure_ascii=False)):
        raise Unreadable("It holds a \\u escape for half of a character. Send whole characters.")
    return document


def _check_depth(text: str, max_depth: int) -> None:
    depth = 0
    for bracket in re.findall(r"[\[\]{}]", _STRING.sub("", text)):
        depth += 1 if bracket in "[{" else -1
        if depth > max_depth:
            raise Unreadable(f"It is nested more than {max_depth} levels deep.")


def _explain_bytes(error: UnicodeDecodeError) -> str:
    if error.reason in ("truncated data", "unexpected end of data"):
        line = error.object.count(b"\n") + 1
        return f"The JSON stops short at line {line}. It may have been cut off."
    return f"Byte {error.start} is not {error.encoding} text. Save it as UTF-8."


def _explain(error: json.JSONDecodeError, text: str) -> str:
    place = f"line {error.lineno}, column {error.colno}"
    rest = text[error.pos :].strip()
    if error.msg.startswith("Unterminated") or (error.pos and re.fullmatch(r"[a-z]{0,4}", rest)):
        return f"The JSON stops short at {place}. It may have been cut off."
    return f"It is not JSON at {place}: {error.msg.removesuffix(' at').lower()}."


def _refuse_constant(name: str) -> Any:
    raise Unreadable(f"{name} is not a JSON number.")


def _refuse_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    if len(fields := dict(pairs)) == len(pairs):
        return fields
    fields = {}
    for name, value in pairs:
        if fields.setdefault(name, value) != value:
            raise Unreadable(f"The field {name[:40]!a} is given twice, with different values.")
    return fields


_DECODER = json.JSONDecoder(parse_constant=_refuse_constant, object_pairs_hook=_refuse_repeats)

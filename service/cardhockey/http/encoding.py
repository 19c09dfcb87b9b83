"""Replies as JSON."""

from collections.abc import Callable, Mapping
from datetime import datetime
from functools import cache, lru_cache, singledispatch
from operator import methodcaller
from typing import Any

import orjson

from cardhockey.engine import Entry, Replay, plain, replay_to_json
from cardhockey.engine.forms import entry_to_json
from cardhockey.engine.plain import Json
from cardhockey.replies import Model

_OURS = orjson.OPT_PASSTHROUGH_DATACLASS | orjson.OPT_PASSTHROUGH_DATETIME


def encode(reply: object) -> bytes:
    return orjson.dumps(reply, lambda value: _converter(type(value))(value), _OURS)


def as_json(reply: object) -> Any:
    """What a client gets by parsing the reply."""
    return orjson.loads(encode(reply))


@singledispatch
def json_form(record: Any) -> Any:
    """What is sent for a value that is not JSON. Its parts are converted in their turn."""
    kind: type = type(record)
    return {name: getattr(record, name) for name in plain.fields_of(kind)}


@json_form.register
def fields_sent(model: Model) -> Json:
    form = vars(model).copy()
    for name in model.optional:
        if form[name] is None:
            del form[name]
    return form


@json_form.register(datetime)
@lru_cache(maxsize=1024)  # each view of a match has its time of creation
def _time(at: datetime) -> str:
    return at.isoformat(timespec="milliseconds").replace("+00:00", "Z")


json_form.register(tuple, methodcaller("_asdict"))  # orjson leaves only named ones to us
json_form.register(Mapping, dict)
json_form.register(Entry, entry_to_json)
json_form.register(Replay, replay_to_json)

# Its own cache is slow, and every move comes this way.
_converter: Callable[[type], Callable[[Any], Any]] = cache(json_form.dispatch)

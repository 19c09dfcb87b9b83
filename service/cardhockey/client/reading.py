"""From JSON to typed values, in a way that a later release of the service does not break."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import datetime
from functools import cache
from types import NoneType, UnionType
from typing import Any, TypeVar, Union, cast, get_args, get_origin

from cardhockey.client.errors import ClientError
from cardhockey.client.models import Model
from cardhockey.engine import Entry, Event, Refusal, Replay, Score, View, plain, view_from_json
from cardhockey.engine.forms import EVENT_TYPES, event_from_json, time_from_json
from cardhockey.engine.plain import Json

M = TypeVar("M", bound=Model)


@dataclass(frozen=True, slots=True)
class UnknownEvent(Event):
    """An event that only a later release can read."""

    type = "unknown"
    json: Json


@contextmanager
def understanding() -> Iterator[None]:
    try:
        yield
    except (AttributeError, LookupError, TypeError, ValueError, Refusal) as error:
        raise ClientError(
            f"The reply is not one that this release can read ({error!r:.100})."
            " Check the URL, or upgrade cardhockey."
        ) from error


def read(kind: type[M], data: Any) -> M:
    with understanding():
        model: M = _reader(cast(type, kind))(data)
        return model


def read_entry(data: Any) -> Entry:
    with understanding():
        event: Event = UnknownEvent(data)
        kind: type | None = EVENT_TYPES.get(data["type"])
        if kind:
            known = {name: data[name] for name in ("type", *plain.fields_of(kind)) if name in data}
            with suppress(Refusal):
                event = event_from_json(known)
        return Entry(data["version"], time_from_json(data["at"]), event)


def read_replay(data: Any) -> Replay:
    with understanding():
        return Replay(tuple(map(read_entry, data["events"])), data["id"], data["names"])


# Fields that are made from the whole object, and not from the member of their own name.
_FROM_WHOLE: Mapping[Any, Callable[[Json], Any]] = {
    Json: lambda data: data,
    View: view_from_json,
    Replay | None: lambda data: read_replay(data) if "events" in data else None,
}


@cache
def _reader(kind: Any) -> Callable[[Any], Any]:
    if kind is datetime:
        return datetime.fromisoformat
    if kind is Score:
        return lambda data: Score(data["home"], data["away"])
    if get_origin(kind) in (Union, UnionType):
        present = _reader(next(each for each in get_args(kind) if each is not NoneType))
        return lambda data: None if data is None else present(data)
    if get_origin(kind) is tuple:
        item = _reader(get_args(kind)[0])
        return lambda data: tuple(map(item, data))
    if isinstance(kind, type) and issubclass(kind, Model):
        parts = {
            name: _FROM_WHOLE.get(hint) or _member(name, hint)
            for name, hint in plain.fields_of(cast(type, kind)).items()
        }
        return lambda data: kind(**{name: part(data) for name, part in parts.items()})
    return lambda data: data


def _member(name: str, kind: Any) -> Callable[[Json], Any]:
    reader = _reader(kind)
    return lambda data: reader(data[name])

"""From JSON to typed values, in a way that a later release of the service does not break."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import MISSING, dataclass, fields, is_dataclass
from datetime import datetime
from functools import cache
from typing import Any, TypeVar, cast

from cardhockey.client.errors import ClientError
from cardhockey.client.models import Model
from cardhockey.engine import Entry, Event, Refusal, Replay, View, plain, view_from_json
from cardhockey.engine.forms import event_from_json, time_from_json
from cardhockey.engine.plain import Json, Read
from cardhockey.engine.rulesets import EVENT_TYPES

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
        model: M = _reader(cast(type, kind))(data, "reply")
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


class _Trusting(plain.Readers):
    """Readers that let pass the fields and words that this release does not know."""

    def scalar(self, kind: type) -> Read:
        return lambda data, path: datetime.fromisoformat(data) if kind is datetime else data

    def checked(self, base: Read, check: Callable[[Any], Any]) -> Read:
        return base

    def choice(self, words: Sequence[str]) -> Read:
        return self.scalar(str)

    def record(self, kind: Any) -> Read:
        parts = {
            name: _FROM_WHOLE.get(hint) or self._member(name, hint)
            for name, hint in plain.fields_of(kind).items()
        }
        # A field with a default is one that an older server does not send.
        later = _with_defaults(kind)
        return lambda data, path: kind(
            **{
                name: part(data)
                for name, part in parts.items()
                if name in data or name not in later
            }
        )

    def _member(self, name: str, kind: Any) -> Callable[[Json], Any]:
        reader = self.walk(kind)
        return lambda data: reader(data[name], name)


def _with_defaults(kind: Any) -> set[str]:
    known = fields(kind) if is_dataclass(kind) else ()
    return {field.name for field in known if field.default is not MISSING}


_reader = cache(_Trusting().walk)

"""What each subject's `replies` are made from.

A reply is declared once, as a `Model`. The route builds it, openapi.yaml describes it, and the
Python client returns it. Its fields are sent in their order, and a text in a field's `Annotated`
is that field's description.
"""

from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from typing import ClassVar, dataclass_transform, overload

from cardhockey.engine.plain import Json

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)


@dataclass_transform(frozen_default=True)
class Model:
    """Each subclass is a frozen dataclass."""

    json: Json  # in the client, all that the server sent, with any field of a later release

    optional: ClassVar[tuple[str, ...]] = ()  # the fields that are left out when they are None
    nullable: ClassVar[tuple[str, ...]] = ()  # those of them that a subclass sends as null

    def __init_subclass__(cls, *, kw_only: bool = False) -> None:
        dataclass(frozen=True, kw_only=kw_only)(cls)


@overload
def moment(at: int) -> datetime: ...
@overload
def moment(at: int | None) -> datetime | None: ...
def moment(at: int | None) -> datetime | None:
    """From a stored time, which is in milliseconds since 1970."""
    return None if at is None else _EPOCH + timedelta(milliseconds=at)

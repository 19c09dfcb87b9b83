"""What the events of submissions, tournaments and ladders are made from."""

import builtins
from dataclasses import dataclass
from typing import ClassVar, Self, dataclass_transform

from cardhockey.text import snake_case


@dataclass_transform(frozen_default=True)
class StoredEvent:
    """Each subclass is a frozen dataclass. `RoundPaired` is stored with the type `round_paired`.

    Events are stored for good. A new field needs a default, and no class or field is ever renamed.
    """

    type: ClassVar[str]

    def __init_subclass__(cls) -> None:
        cls.type = snake_case(cls.__name__)
        dataclass(frozen=True)(cls)

    @classmethod
    def by_type(cls) -> dict[str, builtins.type[Self]]:
        return {kind.type: kind for kind in cls.__subclasses__()}

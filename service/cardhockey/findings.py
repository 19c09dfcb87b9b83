"""What a check of the set-up finds. A start logs these, and `cardhockey doctor` prints them."""

from typing import Literal, NamedTuple, TypeAlias

# With a problem, something does not work or data can be lost. A warning is worth a look.
Level: TypeAlias = Literal["ok", "warning", "problem"]


class Finding(NamedTuple):
    check: str
    level: Level
    found: str
    advice: str = ""  # what to do about it

    def __str__(self) -> str:
        return f"{self.found} {self.advice}".strip()

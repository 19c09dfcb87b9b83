"""What a seat may do only in the pub game."""

from dataclasses import dataclass, field

from cardhockey.engine.cards import DECK, Cards
from cardhockey.engine.commands import Move


@dataclass(frozen=True, slots=True)
class Deal(Move):
    """As the dealer, deal this many cards to each seat."""

    type = "deal"
    size: int = field(metadata={"limits": (4, 5)})


@dataclass(frozen=True, slots=True)
class CleanIce(Move):
    """Sweep all but the top card off the ice, or only `cards`."""

    type = "clean_ice"
    cards: Cards | None = field(
        default=None,
        metadata={
            "description": "The cards to sweep. The default is all but the top one.",
            "limits": (1, len(DECK)),
        },
    )

"""The 52 cards. A card is two characters of text, rank then suit: `TH` is the ten of hearts."""

import reprlib
import unicodedata
from collections.abc import Iterable
from typing import Annotated, TypeAlias

RANKS = "A23456789TJQK"
SUITS = "HSDC"
JACK = "J"
DECK = tuple(rank + suit for suit in SUITS for rank in RANKS)

_POSITION = {card: position for position, card in enumerate(DECK)}
_LONGEST = 20  # normalising takes quadratic time on a pile of accents
# Phone keyboards follow a suit symbol with an invisible variation selector.
_PLAIN = str.maketrans("♥♡❤♠♤♦♢♣♧", "HHHSSDDCC", " \ufe0e\ufe0f")


def parse_card(text: str) -> str:
    """Read a card as people type it: `10h`, `th` and `10♥` are all `TH`."""
    if text in _POSITION:
        return text
    card = text.strip()
    if len(card) <= _LONGEST:
        card = unicodedata.normalize("NFKC", card).upper().translate(_PLAIN).replace("10", "T")
    if card not in _POSITION:
        raise ValueError(
            f"{reprlib.repr(text)} is not a card: write a rank ({RANKS}), then a suit ({SUITS})"
        )
    return card


def check_rank(text: str) -> str:
    if len(text) != 1 or text not in RANKS:
        raise ValueError(f"{reprlib.repr(text)} is not a rank: write one of {RANKS}")
    return text


# The annotation is the reader that `plain.read` applies to a value of this type.
Card: TypeAlias = Annotated[str, parse_card]
Cards: TypeAlias = tuple[Card, ...]
Rank: TypeAlias = Annotated[str, check_rank]


def rank_of(card: Card) -> str:
    return card[0]


def sort_hand(cards: Iterable[Card]) -> Cards:
    """Sort by suit, then by rank with the ace low."""
    return tuple(sorted(cards, key=_POSITION.__getitem__))

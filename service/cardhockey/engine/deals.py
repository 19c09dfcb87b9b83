"""Deals that anyone can check: a deck follows from a seed, and the seed from its commitment."""

from collections import Counter
from functools import lru_cache
from hashlib import sha256

from cardhockey.engine.cards import DECK, Cards, sort_hand
from cardhockey.engine.seats import SEATS, Seat


def commitment_of(seed: str) -> str:
    return sha256(seed.encode()).hexdigest()


@lru_cache(maxsize=16)  # a tournament plays and packs each deal twice, and `pub` deals it in parts
def shuffle(seed: str, period: int) -> Cards:
    """The deck of a period: the cards sorted by the SHA-256 digest of `SEED:PERIOD:CARD`."""
    start = f"{seed}:{period}:".encode()
    return tuple(sorted(DECK, key=lambda card: sha256(start + card.encode()).digest()))


def deal(cards: Cards, leader: Seat) -> tuple[Cards, ...]:
    """Give the cards out one at a time, starting with the leader. Returns a hand for each seat."""
    return tuple(sort_hand(cards[(seat - leader) % 4 :: 4]) for seat in SEATS)


def check_deck(deck: Cards) -> Cards:
    held, whole = Counter(deck), Counter(DECK)
    faults = [
        f"{what} {' '.join(cards)}"
        for what, cards in (("has too many of", held - whole), ("lacks", whole - held))
        if cards
    ]
    if faults:
        raise ValueError(f"a deck has each of the 52 cards once; this one {' and '.join(faults)}")
    return deck

"""Playing cards, drawn at twice their size so that they stay sharp when they are turned."""

from functools import cache

from PIL import Image

from cardhockey.engine.cards import Card
from cardhockey.previews.art import INK, PAPER, RED, drawing, place, plate, turned
from cardhockey.previews.lettering import HEADLINE, words

_WIDTH, _HEIGHT = 256, 356
_EDGE = "#8f9bb0"


def face(card: Card) -> Image.Image:
    rank, suit = card[0], card[1]
    image = _blank().copy()
    index = words("10" if rank == "T" else rank, HEADLINE, 104, RED if suit in "HD" else INK)
    x = 18 + max(index.width, 52) / 2
    place(image, index, x, 58)
    place(image, drawing(f"suits/{suit}", 60), x, 136)
    if rank in "JQK":
        place(image, drawing(f"courts/{rank}", 200), 144, 246)
    else:
        place(image, drawing(f"suits/{suit}", 160), 156, 250)
    return image


@cache
def fan(count: int) -> Image.Image:
    """A hand, face down. The image is shared."""
    image = Image.new("RGBA", (170, 100))
    for index in range(count):
        offset = index - (count - 1) / 2
        back = turned(drawing("backs/red", 92), 3.5 * offset)
        place(image, back, 85 + 7.5 * offset, 46 + 0.22 * offset**2)
    return image


@cache
def _blank() -> Image.Image:
    image = plate(_WIDTH, _HEIGHT, 24, _EDGE)
    place(image, plate(_WIDTH - 6, _HEIGHT - 6, 21, PAPER), _WIDTH / 2, _HEIGHT / 2)
    return image

"""The browser client's colours, drawings, lettering and playing cards, as images for Pillow."""

import unicodedata
from functools import cache, lru_cache
from io import BytesIO
from itertools import groupby
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont
from resvg_py import svg_to_bytes

from cardhockey.engine.cards import Card

WEB = Path(__file__).parents[1] / "web"

NIGHT, PIT, LINE = "#081226", "#040a17", "#2b4372"
TEXT, SOFT, INK, PAPER = "#f2f7ff", "#a9bbd9", "#141c2e", "#fffdf8"
AMBER, RED, BLUE, HOME, AWAY = "#ffc53d", "#cf1f33", "#1f62d0", "#ff8088", "#6dbbff"

_OVERSAMPLING = 4  # Pillow does not smooth the edges of its shapes


@lru_cache(maxsize=64)
def drawing(name: str, width: int) -> Image.Image:
    """One of the files in web/art. The image is shared, so it must not be drawn on."""
    path = str(WEB / "art" / f"{name}.svg")
    png = svg_to_bytes(svg_path=path, width=width, skip_system_fonts=True)
    return Image.open(BytesIO(png)).convert("RGBA")


def plate(width: int, height: int, radius: int, colour: str) -> Image.Image:
    """A rectangle with round corners."""
    large = Image.new("L", (width * _OVERSAMPLING, height * _OVERSAMPLING))
    box = (0, 0, large.width - 1, large.height - 1)
    ImageDraw.Draw(large).rounded_rectangle(box, radius * _OVERSAMPLING, fill=255)
    image = Image.new("RGBA", (width, height), colour)
    image.putalpha(large.reduce(_OVERSAMPLING))
    return image


def turned(image: Image.Image, degrees: float) -> Image.Image:
    """The image at half its size, turned clockwise."""
    return image.rotate(-degrees, Image.Resampling.BICUBIC, expand=True).reduce(2)


def place(canvas: Image.Image, image: Image.Image, x: float, y: float) -> None:
    """Lay an image on the canvas with its centre at this point."""
    canvas.alpha_composite(image, (round(x - image.width / 2), round(y - image.height / 2)))


# The Barlow typeface has only the Latin alphabet.
HEADLINE = "barlow-condensed-latin-700-normal"
LOGO = "barlow-condensed-latin-800-italic"
_NAME_FACES = [f"barlow-{part}-600-normal" for part in ("latin", "latin-ext", "vietnamese")]
_NAME_SIZE = 30
_IN_NO_FONT = "\U0010ffff"
_EMOJI_PARTS = ("So", "Sk")  # Unicode's categories
_EMOJI_JOINERS = "\u200d\ufe0f"


@cache
def font(face: str, size: int) -> ImageFont.FreeTypeFont:
    # The basic layout is the same on every machine, and is enough for Latin.
    path = WEB / "fonts" / f"{face}.woff2"
    return ImageFont.truetype(path, size, layout_engine=ImageFont.Layout.BASIC)


def words(text: str, face: str, size: int, colour: str) -> Image.Image:
    """Our own words, cropped to their ink."""
    left, top, right, bottom = map(round, font(face, size).getbbox(text))
    image = Image.new("RGBA", (right - left, bottom - top), f"{colour}00")
    ImageDraw.Draw(image).text((-left, -top), text, colour, font(face, size))
    return image


def drawable(name: str) -> str:
    """A name less its emoji, or nothing if any other part of it cannot be drawn properly."""
    kept = (
        letter
        for letter in unicodedata.normalize("NFC", name)
        if _face_of(letter)
        or not (unicodedata.category(letter) in _EMOJI_PARTS or letter in _EMOJI_JOINERS)
    )
    text = " ".join("".join(kept).split())
    return text if all(map(_face_of, text)) else ""


def name_tag(text: str, widest: int, colour: str) -> Image.Image:
    """A `drawable` name, cut short with an ellipsis if it is too wide."""
    while _width(text) > widest:
        text = f"{text[:-2].rstrip()}\u2026"
    image = Image.new("RGBA", (round(_width(text)) + 2, round(_NAME_SIZE * 1.5)), f"{colour}00")
    pen, x = ImageDraw.Draw(image), 1.0
    for run, face in _runs(text):
        pen.text((x, _NAME_SIZE * 1.08), run, colour, face, anchor="ls")
        x += face.getlength(run)
    return image


def _width(text: str) -> float:
    return sum(face.getlength(run) for run, face in _runs(text))


def _runs(text: str) -> list[tuple[str, ImageFont.FreeTypeFont]]:
    return [("".join(run), font(face, _NAME_SIZE)) for face, run in groupby(text, _face_of)]


@lru_cache(maxsize=4096)
def _face_of(letter: str) -> str:
    """The file that has this letter, if one does. A loose accent would need shaping."""
    if letter == " ":
        return _NAME_FACES[0]
    if unicodedata.category(letter)[0] in "CMZ":
        return ""
    return next((face for face in _NAME_FACES if _ink(letter, face) != _ink(_IN_NO_FONT, face)), "")


def _ink(letter: str, face: str) -> bytes:
    """Pillow cannot list a font's letters, but it draws all the missing ones alike."""
    image = Image.new("L", (2 * _NAME_SIZE, 2 * _NAME_SIZE))
    ImageDraw.Draw(image).text((0, 0), letter, 255, font(face, _NAME_SIZE))
    return image.tobytes()


# Cards are drawn at twice their size, so that they stay sharp when they are turned.
_CARD_WIDTH, _CARD_HEIGHT = 256, 356
_EDGE = "#8f9bb0"


def card_face(card: Card) -> Image.Image:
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
    image = plate(_CARD_WIDTH, _CARD_HEIGHT, 24, _EDGE)
    place(
        image,
        plate(_CARD_WIDTH - 6, _CARD_HEIGHT - 6, 21, PAPER),
        _CARD_WIDTH / 2,
        _CARD_HEIGHT / 2,
    )
    return image

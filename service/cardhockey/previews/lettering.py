"""Words in the Barlow typeface, which has only the Latin alphabet."""

import unicodedata
from functools import cache, lru_cache
from itertools import groupby

from PIL import Image, ImageDraw, ImageFont

from cardhockey.previews.art import WEB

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

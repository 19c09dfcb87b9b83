"""The browser client's colours and drawings, as images for Pillow."""

from functools import lru_cache
from io import BytesIO
from pathlib import Path

from PIL import Image, ImageDraw
from resvg_py import svg_to_bytes

WEB = Path(__file__).parents[1] / "web"

NIGHT, PIT, RAISED, LINE = "#081226", "#040a17", "#1b3058", "#2b4372"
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

"""The table as a PNG, in the shape that chats show whole."""

from functools import cache
from io import BytesIO

from PIL import Image, ImageOps

from cardhockey.previews import art
from cardhockey.previews.art import (
    HEADLINE,
    LOGO,
    drawable,
    drawing,
    name_tag,
    place,
    plate,
    turned,
    words,
)
from cardhockey.previews.scene import Scene, Side, Sitter

WIDTH, HEIGHT = 1200, 630

_MIDDLE = WIDTH / 2
_RINK_Y = 394
_SEATS = ((_MIDDLE, 552), (176, 322), (_MIDDLE, 236), (1024, 322))  # clockwise from the south
_WIDEST_NAME = 236


def png_of(scene: Scene) -> bytes:
    canvas = _arena().copy()
    place(canvas, words(scene.game.upper(), HEADLINE, 40, art.TEXT), 1100, 68)
    place(canvas, words("RULES", HEADLINE, 26, art.SOFT), 1100, 104)
    _draw_news(canvas, scene)
    _draw_side(canvas, scene.home, -1, art.HOME)
    _draw_side(canvas, scene.away, 1, art.AWAY)
    for seat, sitter in enumerate(scene.seats):
        _draw_seat(canvas, seat, sitter, scene.away if seat % 2 else scene.home)
    for index, card in enumerate(scene.pile):
        offset = index - (len(scene.pile) - 1) / 2
        image = turned(art.card_face(card), 7 * offset)
        place(canvas, image, _MIDDLE + 62 * offset, _RINK_Y + 3 * offset**2)
    file = BytesIO()
    canvas.convert("RGB").save(file, "PNG", compress_level=4)
    return file.getvalue()


@cache
def _arena() -> Image.Image:
    """What every picture has."""
    shade = Image.linear_gradient("L").resize((WIDTH, HEIGHT))
    canvas = ImageOps.colorize(shade, "#14295a", art.NIGHT).convert("RGBA")
    for inset, colour in ((0, art.BLUE), (4, art.TEXT), (11, art.AMBER)):
        boards = plate(1160 - 2 * inset, 444 - 2 * inset, 130 - inset, colour)
        place(canvas, boards, _MIDDLE, _RINK_Y)
    outline = plate(1130, 414, 115, art.TEXT)
    ice = ImageOps.fit(drawing("tables/ice", outline.width), outline.size)
    ice.putalpha(outline.getchannel("A"))
    place(canvas, ice, _MIDDLE, _RINK_Y)

    place(canvas, plate(784, 142, 22, art.LINE), _MIDDLE, 86)
    place(canvas, plate(780, 138, 20, art.PIT), _MIDDLE, 86)
    place(canvas, words("CARD", LOGO, 46, art.TEXT), 102, 65)
    place(canvas, words("HOCKEY", LOGO, 46, art.AMBER), 102, 107)
    return canvas


def _draw_news(canvas: Image.Image, scene: Scene) -> None:
    place(canvas, words(scene.stage.upper(), HEADLINE, 32, art.SOFT), _MIDDLE, 44)
    place(canvas, plate(270, 70, 14, art.AMBER), _MIDDLE, 106)
    news = words(scene.news.upper(), HEADLINE, 52, art.INK)
    news.thumbnail((246, 70), Image.Resampling.LANCZOS)
    place(canvas, news, _MIDDLE, 106)


def _draw_side(canvas: Image.Image, side: Side, way: int, colour: str) -> None:
    place(canvas, words(str(side.goals), HEADLINE, 100, art.TEXT), _MIDDLE + way * 196, 86)
    place(canvas, drawing(f"flags/{side.country}", 90), _MIDDLE + way * 316, 68)
    name = words(side.name.upper(), HEADLINE, 28, colour)
    name.thumbnail((128, 40), Image.Resampling.LANCZOS)
    place(canvas, name, _MIDDLE + way * 316, 124)


def _draw_seat(canvas: Image.Image, seat: int, sitter: Sitter, side: Side) -> None:
    """At the two ends the name and the hand lie under the face, and elsewhere beside it."""
    x, y = _SEATS[seat]
    at_an_end = seat % 2
    place(canvas, plate(92, 92, 46, art.AMBER if sitter.played_last else art.PAPER), x, y)
    place(canvas, drawing(f"avatars/{sitter.avatar}", 80), x, y)
    place(canvas, plate(46, 32, 4, art.PAPER), x - 34, y + 28)
    place(canvas, drawing(f"flags/{side.country}", 42), x - 34, y + 28)
    place(canvas, art.fan(sitter.cards), *((x, y + 160) if at_an_end else (x - 146, y)))
    if name := drawable(sitter.name):
        ink, paper = (art.INK, art.AMBER) if sitter.played_last else (art.TEXT, art.NIGHT)
        tag = _on_plate(name_tag(name, _WIDEST_NAME, ink), 48, paper)
        place(canvas, tag, *((x, y + 78) if at_an_end else (x + 56 + tag.width / 2, y - 6)))
    if sitter.role:
        colour = art.RED if sitter.role == "dealer" else art.BLUE
        badge = _on_plate(words(sitter.role.upper(), HEADLINE, 22, art.TEXT), 28, colour)
        place(canvas, badge, *((x, y - 60) if at_an_end else (x + 70, y + 35)))


def _on_plate(label: Image.Image, height: int, colour: str) -> Image.Image:
    image = plate(label.width + 2 * height // 3, height, height // 2, colour)
    place(image, label, image.width / 2, height / 2)
    return image

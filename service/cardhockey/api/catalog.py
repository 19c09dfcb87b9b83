"""What there is to choose from."""

from collections.abc import Mapping
from typing import Annotated

from cardhockey.accounts.rules import players
from cardhockey.api.status import TAG
from cardhockey.engine.rulesets import RULESETS
from cardhockey.http.calls import Call
from cardhockey.http.links import path_of
from cardhockey.http.routing import route
from cardhockey.matches.use_cases.bots import ready_bots
from cardhockey.replies import Model


class CatalogItem(Model):
    id: str
    name: str
    image: Annotated[str | None, "A URL, where there is something to see."] = None

    optional = ("image",)


class Catalog(Model):
    countries: list[CatalogItem]
    avatars: list[CatalogItem]
    table_backgrounds: list[CatalogItem]
    card_backs: list[CatalogItem]
    card_faces: list[CatalogItem]
    rulesets: list[CatalogItem]
    bots: list[CatalogItem]


@route("GET", "/v1/catalog", tag=TAG, etag=True)
def get_catalog(call: Call) -> Catalog:
    """List what there is to choose from."""
    bots = ready_bots(call.service).values()
    return Catalog(
        countries=_pictured(players.COUNTRIES, "flags"),
        avatars=_pictured(players.AVATARS, "avatars"),
        table_backgrounds=_pictured(players.TABLE_BACKGROUNDS, "tables"),
        card_backs=_pictured(players.CARD_BACKS, "backs"),
        card_faces=_pictured(players.CARD_FACES, "faces"),
        rulesets=[CatalogItem(rules.id, rules.name) for rules in RULESETS.values()],
        bots=[CatalogItem(bot.id, bot.name, _image("avatars", bot.avatar)) for bot in bots],
    )


def _pictured(names: Mapping[str, str], folder: str) -> list[CatalogItem]:
    return [CatalogItem(each, name, _image(folder, each)) for each, name in names.items()]


def _image(folder: str, name: str) -> str:
    return path_of(f"/static/art/{folder}/{name}.svg")

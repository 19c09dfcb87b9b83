"""What there is to choose from."""

from collections.abc import Mapping

from marshmallow import fields

from cardhockey.accounts.rules import players
from cardhockey.api.status import TAG
from cardhockey.engine.plain import Json
from cardhockey.engine.rulesets import RULESETS
from cardhockey.http.calls import Call
from cardhockey.http.links import path_of
from cardhockey.http.routing import route
from cardhockey.http.schemas import Output, about
from cardhockey.matches.use_cases.bots import ready_bots


class CatalogItem(Output):
    id = fields.Str()
    name = fields.Str()
    image = fields.Str(
        metadata=about("A URL, where there is something to see.") | {"x-optional": True}
    )


class Catalog(Output):
    countries = fields.List(fields.Nested(CatalogItem))
    avatars = fields.List(fields.Nested(CatalogItem))
    table_backgrounds = fields.List(fields.Nested(CatalogItem))
    card_backs = fields.List(fields.Nested(CatalogItem))
    card_faces = fields.List(fields.Nested(CatalogItem))
    rulesets = fields.List(fields.Nested(CatalogItem))
    bots = fields.List(fields.Nested(CatalogItem))


@route("GET", "/v1/catalog", tag=TAG, etag=True, replies={200: Catalog})
def get_catalog(call: Call) -> Json:
    """List what there is to choose from."""
    bots = ready_bots(call.service).values()
    return {
        "countries": _pictured(players.COUNTRIES, "flags"),
        "avatars": _pictured(players.AVATARS, "avatars"),
        "table_backgrounds": _pictured(players.TABLE_BACKGROUNDS, "tables"),
        "card_backs": _pictured(players.CARD_BACKS, "backs"),
        "card_faces": _pictured(players.CARD_FACES, "faces"),
        "rulesets": [{"id": rules.id, "name": rules.name} for rules in RULESETS.values()],
        "bots": [{"id": b.id, "name": b.name, "image": _image("avatars", b.avatar)} for b in bots],
    }


def _pictured(names: Mapping[str, str], folder: str) -> list[Json]:
    return [
        {"id": each, "name": name, "image": _image(folder, each)} for each, name in names.items()
    ]


def _image(folder: str, name: str) -> str:
    return path_of(f"/static/art/{folder}/{name}.svg")

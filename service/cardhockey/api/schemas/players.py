"""Accounts, settings, tokens and the catalog."""

from typing import Any

from marshmallow import fields

from cardhockey.api.schemas.base import Input, Output, about, page_of
from cardhockey.api.schemas.derived import make_schema, schema_for
from cardhockey.api.schemas.forgiving import NAME_FORM, Choice, Country, Switch, Text
from cardhockey.app import catalog
from cardhockey.app.statistics import Record
from cardhockey.engine.rulesets import RULESETS


def _name(**options: Any) -> Text:
    return Text(
        metadata=about("Any text. It need not be unique.", "Home Ice") | NAME_FORM, **options
    )


def _settings() -> dict[str, fields.Field[Any]]:
    return {
        "name": _name(),
        "avatar": Choice(catalog.AVATARS),
        "table_background": Choice(catalog.TABLE_BACKGROUNDS),
        "card_back": Choice(catalog.CARD_BACKS),
        "card_face": Choice(catalog.CARD_FACES),
        "sound": Switch(),
        "haptics": Switch(),
        "penalty_minutes": Switch(metadata=about("Word the pub game's drinks as penalty minutes.")),
        "home_country": Country(metadata=about("The home side of the next match you create.")),
        "away_country": Country(metadata=about("The away side. The two must differ.")),
    }


Settings = make_schema("Settings", _settings())
SettingsChange = Input.from_dict(_settings(), name="SettingsChange")


class Registration(Input):
    name = _name(required=True)
    bot = Switch(load_default=False, metadata=about("Whether a program plays on this account."))


class Player(Output):
    id = fields.Str()
    name = fields.Str()
    avatar = fields.Str()
    bot = fields.Bool()
    created_at = fields.DateTime()


class NewPlayer(Player):
    token = fields.Str(metadata=about("Shown only this once. The server keeps a digest."))


class TokenRequest(Input):
    name = _name(required=True)


class Token(Output):
    id = fields.Str()
    name = fields.Str()
    created_at = fields.DateTime()
    current = fields.Bool(metadata=about("Whether this request was made with it."))


class NewToken(Token):
    token = fields.Str(metadata=about("Shown only this once."))


TokenPage = page_of("TokenPage", Token)
Statistics = make_schema(
    "Statistics", {name: fields.Nested(schema_for(Record)) for name in RULESETS}
)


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

"""What a player can choose from, by id and name."""

from collections.abc import Mapping

from cardhockey.app.service import Service
from cardhockey.bots.house import BotSpec

COUNTRIES = {
    "CA": "Canada",
    "US": "United States",
    "RU": "Russia",
    "FR": "France",
    "DE": "Germany",
    "CH": "Switzerland",
    "SE": "Sweden",
    "SK": "Slovakia",
    "CZ": "Czech Republic",
    "NO": "Norway",
    "DK": "Denmark",
    "FI": "Finland",
}


def _named(ids: str) -> dict[str, str]:
    return {each: each.capitalize() for each in ids.split()}


AVATARS = _named("moose beaver bear wolf owl fox penguin walrus goalie referee robot zamboni")
TABLE_BACKGROUNDS = _named("ice felt wood pond arena")
CARD_BACKS = _named("red blue puck maple stripes")
CARD_FACES = _named("plain classic")


def bots(service: Service) -> Mapping[str, BotSpec]:
    return service.bots.specs

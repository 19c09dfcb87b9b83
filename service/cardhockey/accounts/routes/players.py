"""Accounts and their settings."""

from functools import partial
from typing import Any

from marshmallow import EXCLUDE, fields

from cardhockey.accounts.replies import FoundPlayer, Me, NewPlayer, Player
from cardhockey.accounts.rules import players
from cardhockey.accounts.rules.tokens import SCOPES, in_order
from cardhockey.accounts.use_cases import players as accounts
from cardhockey.engine.plain import Json
from cardhockey.http.calls import Call
from cardhockey.http.fields import NAME_FORM, Choice, Country, Switch, Text
from cardhockey.http.routing import Reply, route
from cardhockey.http.schemas import Input, about
from cardhockey.paging import Page
from cardhockey.refusals import RegistrationClosed
from cardhockey.replies import moment


def name_field(**options: Any) -> Text:
    return Text(
        metadata=about("Any text. It need not be unique.", "Home Ice") | NAME_FORM, **options
    )


class SettingsChange(Input):
    name = name_field()
    avatar = Choice(players.AVATARS)
    table_background = Choice(players.TABLE_BACKGROUNDS)
    card_back = Choice(players.CARD_BACKS)
    card_face = Choice(players.CARD_FACES)
    sound = Switch()
    haptics = Switch()
    penalty_minutes = Switch(metadata=about("Word the pub game's drinks as penalty minutes."))
    home_country = Country(metadata=about("The home side of the next match you create."))
    away_country = Country(metadata=about("The away side. The two must differ."))


class Settings(SettingsChange):
    # The same fields as a reply, which has all of them and may gain more.
    class Meta:
        unknown = EXCLUDE

    def on_bind_field(self, field_name: str, field_obj: fields.Field[Any]) -> None:
        field_obj.required = True


class Registration(Input):
    name = name_field(required=True)
    bot = Switch(load_default=False, metadata=about("Whether a program plays on this account."))


class PlayerQuery(Input):
    handle = Text(required=True, metadata=about("In any letter case.", "home_ice"))


TAG = "Players"
SETTINGS = ("name", *players.DEFAULT_SETTINGS)

_own = partial(route, tag=TAG, auth="required")


@route(
    "POST",
    "/v1/players",
    tag=TAG,
    body=Registration,
    example={"name": "Home Ice"},
    refuses=[RegistrationClosed],
    creates="/v1/players/<player_id>",
)
def register(call: Call) -> NewPlayer:
    """Open an account.

    Keep the token: it is not shown again, and is the only key until you set a password.
    """
    account, token = accounts.register(call.service, **call.body, address=call.address)
    return NewPlayer(**vars(player_of(account)), token=token)


@route("GET", "/v1/players", tag=TAG, query=PlayerQuery)
def find_players(call: Call) -> Page[FoundPlayer]:
    """Find the player who has a handle. The list has one or none."""
    found = accounts.with_handle(call.service, call.query["handle"])
    shown = [found] if found and not found.get("suspended") else []
    return Page([FoundPlayer(**vars(player_of(it)), handle=it["handle"]) for it in shown], None)


@route("GET", "/v1/players/<player_id>", tag=TAG, scopes=SCOPES)
def get_player(call: Call, player_id: str) -> Player:
    """Get a player's profile."""
    return player_of(accounts.public_account(call.service, call.player_named(player_id)))


@_own("GET", "/v1/me", scopes=SCOPES)
def get_me(call: Call) -> Me:
    """Get your own profile, and how you can sign in."""
    account = accounts.account(call.service, call.player)
    return Me(
        **vars(player_of(account)),
        handle=account.get("handle"),
        has_password=bool(account.get("password")),
        has_identity=bool(account.get("identity")),
        scopes=in_order(call.actor.scopes),
    )


@_own("DELETE", "/v1/me", scopes=["account"], replies={204: Reply("It is deleted.")})
def delete_me(call: Call) -> None:
    """Delete your account.

    Your name, settings and keys are erased. Your matches stay whole for the others who played
    them, with "Deleted player" in your seat, and a bot takes over those still in play. The tokens
    that your rosters gave out before stored format 4 end too, so have those students sign in with
    links first.
    """
    accounts.delete_account(call.service, call.player)


@_own("GET", "/v1/me/settings", scopes=["read", "settings"], replies={200: Settings})
def get_settings(call: Call) -> Json:
    """Get your settings."""
    return _settings(accounts.account(call.service, call.player))


@_own(
    "PATCH",
    "/v1/me/settings",
    scopes=["settings"],
    body=SettingsChange,
    example={"home_country": "FI", "sound": False},
    replies={200: Settings},
)
def change_settings(call: Call) -> Json:
    """Change some of your settings."""
    return _settings(accounts.change_settings(call.service, call.player, call.body))


def player_of(account: Json) -> Player:
    created_at: int = account["created_at"]
    return Player(
        account["id"], account["name"], account["avatar"], account["bot"], moment(created_at)
    )


def _settings(account: Json) -> Json:
    return {name: account[name] for name in SETTINGS}

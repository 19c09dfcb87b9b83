"""Accounts, their settings and their tokens."""

from functools import partial
from typing import Any

from marshmallow import EXCLUDE, fields

from cardhockey.accounts.replies import NewPlayer, NewToken, Player, Token
from cardhockey.accounts.rules import players
from cardhockey.accounts.use_cases import players as accounts
from cardhockey.accounts.use_cases import tokens
from cardhockey.engine.plain import Json
from cardhockey.http.calls import Call
from cardhockey.http.fields import NAME_FORM, Choice, Country, PageQuery, Switch, Text
from cardhockey.http.routing import Reply, route
from cardhockey.http.schemas import Input, about
from cardhockey.paging import Page
from cardhockey.refusals import LastToken, LimitReached, RegistrationClosed
from cardhockey.replies import moment


def _name(**options: Any) -> Text:
    return Text(
        metadata=about("Any text. It need not be unique.", "Home Ice") | NAME_FORM, **options
    )


class SettingsChange(Input):
    name = _name()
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
    name = _name(required=True)
    bot = Switch(load_default=False, metadata=about("Whether a program plays on this account."))


class TokenRequest(Input):
    name = _name(required=True)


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

    Keep the token: it is the account's only key, and is not shown again.
    """
    account, token = accounts.register(call.service, **call.body, address=call.address)
    return NewPlayer(**vars(_player(account)), token=token)


@route("GET", "/v1/players/<player_id>", tag=TAG)
def get_player(call: Call, player_id: str) -> Player:
    """Get a player's profile."""
    return _player(accounts.account(call.service, call.player_named(player_id)))


@_own("GET", "/v1/me")
def get_me(call: Call) -> Player:
    """Get your own profile."""
    return _player(accounts.account(call.service, call.player))


@_own("DELETE", "/v1/me", replies={204: Reply("It is deleted.")})
def delete_me(call: Call) -> None:
    """Delete your account.

    Your name, settings and tokens are erased. Your matches stay whole for the others who played
    them, with "Deleted player" in your seat, and a bot takes over those still in play.
    """
    accounts.delete_account(call.service, call.player)


@_own("GET", "/v1/me/settings", replies={200: Settings})
def get_settings(call: Call) -> Json:
    """Get your settings."""
    return _settings(accounts.account(call.service, call.player))


@_own(
    "PATCH",
    "/v1/me/settings",
    body=SettingsChange,
    example={"home_country": "FI", "sound": False},
    replies={200: Settings},
)
def change_settings(call: Call) -> Json:
    """Change some of your settings."""
    return _settings(accounts.change_settings(call.service, call.player, call.body))


@_own("GET", "/v1/me/tokens", query=PageQuery)
def list_tokens(call: Call) -> Page[Token]:
    """List your tokens, oldest first."""
    cursor, limit = call.query.get("cursor", ""), call.query["limit"]
    page = tokens.tokens_of(call.service, call.player, cursor, limit)
    return Page([_token(call, token) for token in page.items], page.next)


@_own(
    "POST",
    "/v1/me/tokens",
    body=TokenRequest,
    example={"name": "Phone"},
    refuses=[LimitReached],
    creates="/v1/me/tokens/<token_id>",
)
def create_token(call: Call) -> NewToken:
    """Make another token, for another device or program."""
    secret, token = tokens.issue_token(call.service, call.player, call.body["name"])
    return NewToken(**vars(_token(call, token)), token=secret)


@_own("PATCH", "/v1/me/tokens/<token_id>", body=TokenRequest, example={"name": "Kitchen tablet"})
def rename_token(call: Call, token_id: str) -> Token:
    """Rename a token."""
    return _token(call, tokens.rename_token(call.service, call.player, token_id, call.body["name"]))


@_own(
    "DELETE",
    "/v1/me/tokens/<token_id>",
    replies={204: Reply("It is revoked.")},
    refuses=[LastToken],
)
def revoke_token(call: Call, token_id: str) -> None:
    """Revoke a token.

    Streams that are open on it end.
    """
    tokens.revoke_token(call.service, call.player, token_id)


def _player(account: Json) -> Player:
    created_at: int = account["created_at"]
    return Player(
        account["id"], account["name"], account["avatar"], account["bot"], moment(created_at)
    )


def _settings(account: Json) -> Json:
    return {name: account[name] for name in SETTINGS}


def _token(call: Call, token: players.Token) -> Token:
    current = call.bearer is not None and token.digest == call.bearer.digest
    return Token(token.id, token.name, moment(token.created_at), current)

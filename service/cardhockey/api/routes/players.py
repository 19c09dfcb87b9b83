from cardhockey.api.calls import Call
from cardhockey.api.routing import Reply, route
from cardhockey.api.schemas import players as schemas
from cardhockey.api.schemas.forgiving import PageQuery
from cardhockey.app import accounts, departures, tokens
from cardhockey.engine.forms import time_to_json
from cardhockey.engine.plain import Json
from cardhockey.players import Token
from cardhockey.refusals import LastToken, LimitReached, RegistrationClosed

TAG = "Players"
SETTINGS = ("name", *accounts.DEFAULT_SETTINGS)


@route(
    "POST",
    "/v1/players",
    tag=TAG,
    body=schemas.Registration,
    example={"name": "Home Ice"},
    replies={201: schemas.NewPlayer},
    refuses=[RegistrationClosed],
    creates="/v1/players/<player_id>",
)
def register(call: Call) -> Json:
    """Open an account.

    Keep the token: it is the account's only key, and is not shown again.
    """
    account, token = accounts.register(call.service, **call.body, address=call.address)
    return _player(account) | {"token": token}


@route("GET", "/v1/players/<player_id>", tag=TAG, replies={200: schemas.Player})
def get_player(call: Call, player_id: str) -> Json:
    """Get a player's profile."""
    return _player(accounts.account(call.service, call.player_named(player_id)))


@route("GET", "/v1/me", tag=TAG, auth="required", replies={200: schemas.Player})
def get_me(call: Call) -> Json:
    """Get your own profile."""
    return _player(accounts.account(call.service, call.player))


@route("DELETE", "/v1/me", tag=TAG, auth="required", replies={204: Reply("It is deleted.")})
def delete_me(call: Call) -> None:
    """Delete your account.

    Your name, settings and tokens are erased. Your matches stay whole for the others who played
    them, with "Deleted player" in your seat, and a bot takes over those still in play.
    """
    departures.delete_account(call.service, call.player)


@route("GET", "/v1/me/settings", tag=TAG, auth="required", replies={200: schemas.Settings})
def get_settings(call: Call) -> Json:
    """Get your settings."""
    return _settings(accounts.account(call.service, call.player))


@route(
    "PATCH",
    "/v1/me/settings",
    tag=TAG,
    auth="required",
    body=schemas.SettingsChange,
    example={"home_country": "FI", "sound": False},
    replies={200: schemas.Settings},
)
def change_settings(call: Call) -> Json:
    """Change some of your settings."""
    return _settings(accounts.change_settings(call.service, call.player, call.body))


@route(
    "GET",
    "/v1/me/tokens",
    tag=TAG,
    auth="required",
    query=PageQuery,
    replies={200: schemas.TokenPage},
)
def list_tokens(call: Call) -> Json:
    """List your tokens, oldest first."""
    cursor, limit = call.query.get("cursor", ""), call.query["limit"]
    page = tokens.tokens_of(call.service, call.player, cursor, limit)
    return {"items": [_token(call, token) for token in page.items], "next": page.next}


@route(
    "POST",
    "/v1/me/tokens",
    tag=TAG,
    auth="required",
    body=schemas.TokenRequest,
    example={"name": "Phone"},
    replies={201: schemas.NewToken},
    refuses=[LimitReached],
    creates="/v1/me/tokens/<token_id>",
)
def create_token(call: Call) -> Json:
    """Make another token, for another device or program."""
    secret, token = tokens.issue_token(call.service, call.player, call.body["name"])
    return _token(call, token) | {"token": secret}


@route(
    "PATCH",
    "/v1/me/tokens/<token_id>",
    tag=TAG,
    auth="required",
    body=schemas.TokenRequest,
    example={"name": "Kitchen tablet"},
    replies={200: schemas.Token},
)
def rename_token(call: Call, token_id: str) -> Json:
    """Rename a token."""
    return _token(call, tokens.rename_token(call.service, call.player, token_id, call.body["name"]))


@route(
    "DELETE",
    "/v1/me/tokens/<token_id>",
    tag=TAG,
    auth="required",
    replies={204: Reply("It is revoked.")},
    refuses=[LastToken],
)
def revoke_token(call: Call, token_id: str) -> None:
    """Revoke a token.

    Streams that are open on it end.
    """
    tokens.revoke_token(call.service, call.player, token_id)


def _player(account: Json) -> Json:
    shown = {name: account[name] for name in ("id", "name", "avatar", "bot")}
    return shown | {"created_at": time_to_json(account["created_at"])}


def _settings(account: Json) -> Json:
    return {name: account[name] for name in SETTINGS}


def _token(call: Call, token: Token) -> Json:
    return {
        "id": token.id,
        "name": token.name,
        "created_at": time_to_json(token.created_at),
        "current": call.bearer is not None and token.digest == call.bearer.digest,
    }

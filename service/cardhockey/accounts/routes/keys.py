"""The ways into an account: tokens, a password, a link and an OpenID provider."""

from functools import partial

from marshmallow import ValidationError, fields, validate, validates_schema

from cardhockey.accounts.replies import Attempt, Me, NewPlayer, NewToken, Token
from cardhockey.accounts.routes.players import TAG, get_me, name_field, player_of
from cardhockey.accounts.rules import tokens as rules
from cardhockey.accounts.rules.keys import HANDLE_LENGTH, PASSWORD_LENGTH
from cardhockey.accounts.rules.players import clean_name
from cardhockey.accounts.use_cases import players, provider, signing_in, tokens
from cardhockey.engine.plain import Json
from cardhockey.http.calls import Call
from cardhockey.http.fields import Choice, PageQuery, Text, Time
from cardhockey.http.links import url_of
from cardhockey.http.routing import Reply, route
from cardhockey.http.schemas import Input, Nothing, about
from cardhockey.paging import Page
from cardhockey.refusals import (
    Forbidden,
    LastToken,
    LimitReached,
    NotFound,
    ProviderFailed,
    RegistrationClosed,
    Taken,
    WrongPassword,
)
from cardhockey.replies import moment

CALLBACK = "/provider/callback"

_PROVIDER_REFUSES = NotFound, Forbidden, ProviderFailed
_ANSWER = {"attempt": "ch_5d41402a", "answer": "code=SplxlOBe&state=af0ifjsl"}


class TokenName(Input):
    name = name_field(required=True)


class TokenRequest(TokenName):
    scopes = fields.List(
        Choice(rules.SCOPES),
        validate=validate.Length(min=1, error="name at least one"),
        metadata=about("The default is those of the token that you send, which is also the most."),
    )
    expires_at = Time("The default is when the token that you send expires.", allow_none=True)


class Credentials(Input):
    handle = Text(
        required=True,
        metadata=about("Others can find and invite you by it.")
        | {"pattern": "^[A-Za-z0-9_.-]{{{},{}}}$".format(*HANDLE_LENGTH)},
    )
    password = Text(
        metadata=about("You may leave it out if you have one already, or use a provider.")
        | dict(zip(("minLength", "maxLength"), PASSWORD_LENGTH, strict=True))
    )
    current_password = Text(metadata=about("Needed if the account has a password."))


class _OnDevice(Input):
    device = name_field(load_default="signed in")


class SignIn(_OnDevice):
    """Give `handle` and `password`, or else a link's `code`. `device` names the new token."""

    handle = Text()
    password = Text()
    code = Text()

    @validates_schema
    def one_way(self, data: Json, **_: object) -> None:
        if data.keys() - {"device"} not in ({"handle", "password"}, {"code"}):
            raise ValidationError("give a handle and a password, or else a code", "handle")


class ProviderAnswer(Input):
    attempt = Text(required=True)
    answer = Text(required=True, metadata=about("The query that the browser came back with."))


class ProviderSignIn(ProviderAnswer, _OnDevice):
    contest_id = Text(str.strip, metadata=about("Sign in as your row of this contest's roster."))
    name = name_field(load_default="Player")


_own = partial(route, tag=TAG, auth="required", scopes=["account"])


@_own("GET", "/v1/me/tokens", query=PageQuery)
def list_tokens(call: Call) -> Page[Token]:
    """List your tokens, with those of apps, oldest first."""
    cursor, limit = call.query.get("cursor", ""), call.query["limit"]
    page = tokens.tokens_of(call.service, call.player, cursor, limit)
    return Page(_tokens(call, *page.items), page.next)


@_own(
    "POST",
    "/v1/me/tokens",
    body=TokenRequest,
    example={"name": "Chat bot", "scopes": ["play"]},
    refuses=[LimitReached],
    creates="/v1/me/tokens/<token_id>",
)
def create_token(call: Call) -> NewToken:
    """Make another token, for another device or program."""
    secret, token = tokens.issue_token(call.service, call.actor, **call.body)
    return NewToken(**vars(_tokens(call, token)[0]), token=secret)


@_own("PATCH", "/v1/me/tokens/<token_id>", body=TokenName, example={"name": "Kitchen tablet"})
def rename_token(call: Call, token_id: str) -> Token:
    """Rename a token."""
    renamed = tokens.rename_token(call.service, call.player, token_id, call.body["name"])
    return _tokens(call, renamed)[0]


@_own(
    "DELETE",
    "/v1/me/tokens/<token_id>",
    replies={204: Reply("It is revoked.")},
    refuses=[LastToken],
)
def revoke_token(call: Call, token_id: str) -> None:
    """Revoke a token.

    Streams that are open on it end, and so do the sign-in links that it made.
    """
    tokens.revoke_token(call.service, call.player, token_id)


@_own(
    "PUT",
    "/v1/me/credentials",
    body=Credentials,
    example={"handle": "home_ice", "password": "top shelf, glove side"},
    refuses=[Taken, WrongPassword],
)
def set_credentials(call: Call) -> Me:
    """Take a handle and a password, or change them.

    A new password signs out the other devices that signed in with the old one.
    """
    signing_in.set_credentials(call.service, call.actor, call.address, **call.body)
    return get_me(call)


@route(
    "POST",
    "/v1/sessions",
    tag=TAG,
    body=SignIn,
    example={"handle": "home_ice", "password": "top shelf, glove side"},
    replies={201: NewPlayer},
)
def sign_in(call: Call) -> NewPlayer:
    """Sign in, and get a new token."""
    service, given, device = call.service, call.body, _device(call)
    if "code" in given:
        return _session(call, *signing_in.with_code(service, given["code"], device))
    handle, password = given["handle"], given["password"]
    return _session(
        call, *signing_in.with_password(service, handle, password, call.address, device)
    )


@route(
    "POST",
    "/v1/provider/attempts",
    tag=TAG,
    body=Nothing,
    example={},
    replies={201: Attempt},
    refuses=[NotFound, ProviderFailed],
)
def begin_with_provider(call: Call) -> Attempt:
    """Begin to sign in through the server's OpenID provider, or to link your account to it.

    The provider sends the browser back to the game's page, at `#/provider?ANSWER`.
    """
    return Attempt(*provider.begin(call.service, url_of(CALLBACK), call.address))


@route(
    "POST",
    "/v1/provider/sessions",
    tag=TAG,
    body=ProviderSignIn,
    example=_ANSWER,
    replies={201: NewPlayer},
    refuses=[*_PROVIDER_REFUSES, RegistrationClosed, Taken],
)
def sign_in_with_provider(call: Call) -> NewPlayer:
    """Sign in with the provider's answer.

    If no account is linked to that person, one is opened, with `name` as its public name.
    """
    given, device = call.body, _device(call)
    who = provider.identify(call.service, given["attempt"], given["answer"])
    contest_id, name = given.get("contest_id"), given["name"]
    signed_in = provider.sign_in(call.service, who, contest_id, name, call.address, device)
    return _session(call, *signed_in)


@_own(
    "PUT",
    "/v1/me/identity",
    body=ProviderAnswer,
    example=_ANSWER,
    refuses=[*_PROVIDER_REFUSES, Taken],
)
def link_identity(call: Call) -> Me:
    """Link your account to the person whom the provider's answer names."""
    provider.link(call.service, call.player, provider.identify(call.service, **call.body))
    return get_me(call)


@_own("DELETE", "/v1/me/identity", replies={204: Reply("It is unlinked.")}, refuses=[LastToken])
def unlink_identity(call: Call) -> None:
    """Stop signing in through the provider."""
    provider.unlink(call.service, call.player)


def _device(call: Call) -> str:
    return clean_name(call.body["device"], call.service.config.max_name_length, "device")


def _session(call: Call, player: str, token: str) -> NewPlayer:
    return NewPlayer(**vars(player_of(players.account(call.service, player))), token=token)


def _tokens(call: Call, *held: rules.Token) -> list[Token]:
    return [
        Token(
            token.id,
            token.name,
            moment(token.created_at),
            token.digest == call.actor.digest,
            token.scopes,
            moment(token.expires_at),
            token.name if token.via == "app" else None,
            len(derived),
        )
        for token, derived in players.derived_from(call.service, call.player, held).items()
    ]

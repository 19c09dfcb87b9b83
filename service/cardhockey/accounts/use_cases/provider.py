"""Signing in through an OpenID Connect provider. Authlib speaks the protocol.

The service sets no cookie. Whoever begins an attempt is given its secret, and must bring that back
with the provider's answer, so an answer that someone else obtained signs nobody in.
"""

import logging
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any, NamedTuple
from urllib.parse import parse_qsl, urlsplit

from authlib.common.errors import AuthlibBaseError
from authlib.integrations.flask_client import FlaskIntegration, FlaskOAuth2App
from requests import RequestException

from cardhockey.accounts.rules.keys import Keys
from cardhockey.accounts.rules.tokens import Use
from cardhockey.accounts.store.keys import digest_of, new_secret
from cardhockey.accounts.use_cases import limits, players, tokens
from cardhockey.config import Config
from cardhockey.refusals import Forbidden, LastToken, NotFound, ProviderFailed, Taken
from cardhockey.service import Service

log = logging.getLogger("cardhockey.api")

_ATTEMPT = Use("the provider", 15 * 60, once=True)
_PATIENCE_SECONDS = 8
_ATTEMPTS_AN_HOUR = 3_000  # for one address, since each makes a request of the provider


class Identity(NamedTuple):
    id: str  # a digest of the issuer and the subject
    claims: list[str]  # the verified address and the id claim, if it gave them


def name_of(config: Config) -> str | None:
    return (config.oidc_name or urlsplit(config.oidc_issuer).netloc) if config.oidc_issuer else None


def begin(service: Service, callback: str, address: str) -> tuple[str, str]:
    """Where to send the browser, and the attempt's secret."""
    limits.spend(service, "sign-ins through the provider", address, _ATTEMPTS_AN_HOUR)
    with _asking(service.config) as provider:
        asked = provider.create_authorization_url(callback)
    url, attempt = asked.pop("url"), new_secret()
    holds = asked | {"redirect_uri": callback}
    service.db.write([service.players.keys.issue_ticket(attempt, _ATTEMPT, holds)])
    return url, attempt


def identify(service: Service, attempt: str, answer: str) -> Identity:
    """`answer` is the query with which the provider sent the browser back."""
    config, given = service.config, dict(parse_qsl(answer.removeprefix("?")))
    asked = service.players.keys.redeem_ticket(attempt, _ATTEMPT)
    if not asked or given.get("state") != asked["state"]:
        raise Forbidden("This sign-in has been used, has expired or began elsewhere. Begin again.")
    if "code" not in given:
        why = given.get("error_description") or given.get("error") or "it gave no reason"
        raise Forbidden(f"{name_of(config)} did not sign you in: {why[:200]}")
    with _asking(config) as provider:
        token = provider.fetch_access_token(
            asked["redirect_uri"], code=given["code"], code_verifier=asked["code_verifier"]
        )
        said: Any = provider.parse_id_token(token, asked["nonce"])
        identity = digest_of(f"{said['iss']} {said['sub']}")
        sources = [said]
        if "userinfo_endpoint" in provider.load_server_metadata():
            sources.append(provider.userinfo(token=token | {"userinfo": said}))
    # An address counts only where it is said to be verified.
    claims = [it.get("email") for it in sources if it.get("email_verified") in (True, "true")]
    claims += [it.get(config.oidc_id_claim) for it in sources if config.oidc_id_claim != "email"]
    return Identity(identity, list(dict.fromkeys(str(each) for each in claims if each)))


def sign_in(
    service: Service, who: Identity, contest_id: str | None, name: str, address: str, device: str
) -> tuple[str, str]:
    """The player, and a new token.

    A roster's row is claimed only in a contest that the person names. Anyone can put an address on
    a roster, and its staff can sign in to the account.
    """
    player = contest_id and service.reactions.account_claimed(service, contest_id, who.claims)
    if contest_id and not player:
        known = " or ".join(who.claims) or "you: the provider gave no verified address or id"
        raise NotFound(f"The roster has no row for {known}. Ask the staff for a link.")
    if player:
        if players.keys_of(service, player).identity not in (None, who.id):
            raise Taken("Someone else's sign-in has that row. Ask the staff for a link.")
        with suppress(Taken):  # their sign-in stays with an account that they had before
            link(service, player, who)
    elif not (player := service.players.keys.owner_of(Keys(identity=who.id))):
        player = players.register(service, name, bot=False, address=address)[0]["id"]
        players.change_keys(service, player, lambda _: Keys())  # its first token is nobody's
        link(service, player, who)
    return player, tokens.sign_in(service, player, device, "provider")[0]


def link(service: Service, player: str, who: Identity) -> None:
    def linked(held: Keys) -> Keys:
        if service.players.keys.owner_of(Keys(identity=who.id)) not in (None, player):
            raise Taken("That sign-in belongs to another account. Unlink it there first.")
        if held.identity not in (None, who.id):
            raise Taken("This account has another sign-in. Unlink that first.")
        return held._replace(identity=who.id)

    players.change_keys(service, player, linked)


def unlink(service: Service, player: str) -> None:
    def unlinked(held: Keys) -> Keys:
        if not (left := held._replace(identity=None)).has_way_in:
            raise LastToken("This is the only way into your account. Set a password first.")
        return left

    players.change_keys(service, player, unlinked)


@contextmanager
def _asking(config: Config) -> Iterator[FlaskOAuth2App]:
    if not config.oidc_issuer:
        raise NotFound("This server has no OpenID provider.")
    try:
        yield _client(config)
    except (RequestException, AuthlibBaseError, LookupError, TypeError, ValueError) as error:
        # Only its kind is told, as its words may quote a code or a token.
        kind = error.error if isinstance(error, AuthlibBaseError) else type(error).__name__
        log.warning("The OpenID provider failed: %s", kind)
        raise ProviderFailed(
            f"{name_of(config)} cannot be reached, or its answer will not do ({kind})."
            " Try again later, or sign in another way."
        ) from None


def _client(config: Config) -> FlaskOAuth2App:
    """A new one reads the metadata afresh, so nobody is sent to a provider that is down."""
    return FlaskOAuth2App(
        FlaskIntegration("provider"),
        client_id=config.oidc_client_id,
        client_secret=config.oidc_client_secret or None,
        server_metadata_url=f"{config.oidc_issuer.rstrip('/')}/.well-known/openid-configuration",
        client_kwargs={
            "scope": " ".join(dict.fromkeys(["openid", *config.oidc_scopes.split()])),
            "code_challenge_method": "S256",
            "default_timeout": _PATIENCE_SECONDS,
        },
    )

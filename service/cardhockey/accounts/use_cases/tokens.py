"""Tokens, and the tickets that stand in for them where a browser cannot send one.

To save round trips, a move and `GET /v1/me/turns` trust a token that their process checked in the
last 5 seconds. Their replies, and a tournament's view, likewise reuse players' names for 5 seconds.
Any change to an account publishes a notice that clears these memories. So a revoked token can go on
moving only if that notice is lost, and then for 5 seconds at most. Every other route asks Redis
each time.
"""

from collections.abc import Collection

from cardhockey.accounts.rules.keys import Keys
from cardhockey.accounts.rules.players import clean_name
from cardhockey.accounts.rules.tokens import Bearer, Scope, Token, Use, Via, has_expired, in_order
from cardhockey.accounts.store.keys import new_secret
from cardhockey.accounts.use_cases import limits
from cardhockey.accounts.use_cases.players import change_keys, keys_of, new_token
from cardhockey.engine.refusals import Invalid
from cardhockey.paging import Page, page_of, position
from cardhockey.refusals import (
    AccountSuspended,
    InsufficientScope,
    LastToken,
    NotFound,
    Unauthorized,
)
from cardhockey.service import Service

SUSPENDED = "The operator has suspended this account. Ask them why."


def authenticate(service: Service, token: str, *, recent: bool = False) -> Bearer:
    """With `recent`, a token that was checked a moment ago is trusted."""
    bearer = service.players.bearer(token, recent=recent)
    if bearer is None or has_expired(bearer, service.now()):
        raise Unauthorized("That token is wrong, revoked or expired. Send a current one.")
    if bearer.suspended:
        raise AccountSuspended(SUSPENDED)
    return bearer


def still_valid(service: Service, digest: str) -> Bearer | None:
    bearer = service.players.keys.bearer(digest)
    return None if not bearer or bearer.suspended or has_expired(bearer, service.now()) else bearer


def check_unrevoked(service: Service, bearer: Bearer | None) -> None:
    if bearer and not still_valid(service, bearer.digest):
        raise Unauthorized("The token was revoked or has expired, or its account is suspended.")


def require(bearer: Bearer, *any_of: Scope) -> None:
    if not any(each in bearer.scopes for each in any_of):
        wanted = " or ".join(f"`{each}`" for each in any_of)
        raise InsufficientScope(f"This needs a token with the scope {wanted}.")


def tokens_of(service: Service, player: str, cursor: str, limit: int) -> Page[Token]:
    placed = sorted((position(t.created_at, t.id), t) for t in keys_of(service, player).tokens)
    return page_of((each for each in placed if each[0] > cursor), lambda _: True, limit)


def issue_token(
    service: Service,
    maker: Bearer,
    name: str,
    scopes: Collection[Scope] | None = None,
    expires_at: int | None = None,
) -> tuple[str, Token]:
    """It gets no scope that its maker lacks, and does not outlive it."""
    for each in scopes or ():
        require(maker, each)
    if expires_at is not None and expires_at <= service.now():
        raise Invalid("expires_at", "that time has passed")
    if expires_at and maker.expires_at and expires_at > maker.expires_at:
        raise Invalid("expires_at", "a token cannot outlive the one that makes it")
    secret, token = new_token(service, clean_name(name, service.config.max_name_length), "request")
    token = token._replace(
        scopes=in_order(scopes or maker.scopes), expires_at=expires_at or maker.expires_at
    )

    def added(held: Keys) -> Keys:
        limits.check_room(service, "tokens", len(held.tokens), service.config.max_tokens)
        return held.adding(token)

    change_keys(service, maker.player, added)
    return secret, token


def sign_in(service: Service, player: str, name: str, via: Via) -> tuple[str, Token]:
    """A token for someone who has shown that the account is theirs."""
    secret, token = new_token(service, name, via)
    change_keys(service, player, lambda held: admitting(service, held, token))
    return secret, token


def admitting(service: Service, held: Keys, token: Token) -> Keys:
    """No limit may lock an owner out, so the oldest token that came the same way makes room."""
    if held.suspended:
        raise AccountSuspended(SUSPENDED)
    alike = [each for each in held.tokens if each.via == token.via]
    surplus = max(len(alike) + 1 - service.config.max_tokens, 0)
    return held.without(*alike[:surplus]).adding(token)


def rename_token(service: Service, player: str, token_id: str, name: str) -> Token:
    name = clean_name(name, service.config.max_name_length)

    def renamed(held: Keys) -> Keys:
        old = _find(held, token_id)
        if old.via == "app":
            raise Invalid("name", "an app's token is named after its origin")
        return held.without(old).adding(old._replace(name=name))

    return _find(change_keys(service, player, renamed), token_id)


def revoke_token(service: Service, player: str, token_id: str) -> None:
    def others(held: Keys) -> Keys:
        left = held.without(_find(held, token_id))
        if not left.has_way_in:
            raise LastToken(
                "This token is the only way into your account. Set a password or make another"
                " token first, or delete the account."
            )
        return left

    change_keys(service, player, others)


def drop_expired(service: Service, player: str) -> int | None:
    """Returns when to do it again."""
    if service.players.get(player) is None:
        return None
    return change_keys(service, player, lambda held: held).next_expiry


def issue_ticket(service: Service, bearer: Bearer, use: Use) -> tuple[str, int]:
    """A ticket, and when it lapses if it is not used."""
    ticket = new_secret("")
    service.db.write([service.players.keys.issue_ticket(ticket, use, bearer.digest)])
    return ticket, service.now() + use.seconds * 1000


def redeem_ticket(service: Service, ticket: str, use: Use) -> Bearer:
    digest = service.players.keys.redeem_ticket(ticket, use)
    if not (bearer := digest and still_valid(service, digest)):
        spent = " or been used" * use.once
        raise Unauthorized(
            f"The ticket has expired{spent}, or is not for {use.what}. Get a new one."
        )
    return bearer


def _find(keys: Keys, token_id: str) -> Token:
    for token in keys.tokens:
        if token.id == token_id:
            return token
    raise NotFound("You have no token with that id.")

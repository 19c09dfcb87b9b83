"""Tokens, and the tickets that stand in for them where a browser cannot send one.

To save round trips, a move and `GET /v1/me/turns` trust a token that their process checked in the
last 5 seconds. Their replies, and a tournament's view, likewise reuse players' names for 5 seconds.
Any change to an account publishes a notice that clears these memories. So a revoked token can go on
moving only if that notice is lost, and then for 5 seconds at most. Every other route asks Redis
each time.
"""

from collections.abc import Callable

from cardhockey.accounts.rules.players import Bearer, Token, Use, clean_name
from cardhockey.accounts.use_cases import limits
from cardhockey.accounts.use_cases.players import account
from cardhockey.paging import Page, page_of, position
from cardhockey.refusals import LastToken, NotFound, Unauthorized
from cardhockey.service import Service


def authenticate(service: Service, token: str, *, recent: bool = False) -> Bearer:
    """With `recent`, a token that was checked a moment ago is trusted."""
    bearer = service.players.bearer(token, recent=recent)
    if bearer is None:
        raise Unauthorized("That token is wrong or revoked. Send a current one.")
    return bearer


def tokens_of(service: Service, player: str, cursor: str, limit: int) -> Page[Token]:
    placed = sorted((position(t.created_at, t.id), t) for t in service.players.tokens(player))
    return page_of((each for each in placed if each[0] > cursor), lambda _: True, limit)


def issue_token(
    service: Service, player: str, name: str, *, limited: bool = True
) -> tuple[str, Token]:
    secret, token = service.players.new_token(clean_name(name, service.config.max_name_length))

    def added(held: list[Token]) -> list[Token]:
        if limited:
            limits.check_room(service, "tokens", len(held), service.config.max_tokens)
        return [*held, token]

    change_tokens(service, player, added)
    return secret, token


def rename_token(service: Service, player: str, token_id: str, name: str) -> Token:
    name = clean_name(name, service.config.max_name_length)

    def renamed(held: list[Token]) -> list[Token]:
        old = _find(held, token_id)
        return [old._replace(name=name) if each == old else each for each in held]

    return _find(change_tokens(service, player, renamed), token_id)


def revoke_token(service: Service, player: str, token_id: str) -> None:
    def others(held: list[Token]) -> list[Token]:
        if held == [gone := _find(held, token_id)]:
            raise LastToken("This is your only token. Make another first, or delete the account.")
        return [each for each in held if each != gone]

    change_tokens(service, player, others)


def change_tokens(
    service: Service, player: str, change: Callable[[list[Token]], list[Token]]
) -> list[Token]:
    """Again and again, until no other change to the account gets in first."""
    while True:
        seen, held = account(service, player), service.players.tokens(player)
        if service.players.set_tokens(player, seen, held, wanted := change(held)):
            return wanted


def issue_ticket(service: Service, bearer: Bearer, use: Use) -> tuple[str, int]:
    """A ticket, and when it lapses if it is not used."""
    return service.players.issue_ticket(bearer, use), service.now() + use.seconds * 1000


def redeem_ticket(service: Service, ticket: str, use: Use) -> Bearer:
    bearer = service.players.redeem_ticket(ticket, use)
    if bearer is None:
        spent = " or been used" * use.once
        raise Unauthorized(
            f"The ticket has expired{spent}, or is not for {use.what}. Get a new one."
        )
    return bearer


def check_unrevoked(service: Service, bearer: Bearer | None) -> None:
    if bearer and not service.players.bearer_of_digest(bearer.digest):
        raise Unauthorized("The token was revoked. Send a current one.")


def _find(tokens: list[Token], token_id: str) -> Token:
    for token in tokens:
        if token.id == token_id:
            return token
    raise NotFound("You have no token with that id.")

"""Tokens, and the tickets that stand in for them where a browser cannot send one."""

from cardhockey.accounts.rules.players import Bearer, Token, clean_name
from cardhockey.accounts.store.players import SOCKET_TICKET_SECONDS, TICKET_SECONDS
from cardhockey.accounts.use_cases import limits
from cardhockey.accounts.use_cases.players import account
from cardhockey.paging import Page, page_of, position
from cardhockey.refusals import LastToken, NotFound, Unauthorized
from cardhockey.service import Service


def authenticate(service: Service, token: str, *, recent: bool = False) -> Bearer:
    """With `recent`, a token that was checked a moment ago is trusted."""
    bearer = service.players.recent_bearer(token) if recent else service.players.bearer(token)
    if bearer is None:
        raise Unauthorized("That token is wrong or revoked. Send a current one.")
    return bearer


def tokens_of(service: Service, player: str, cursor: str, limit: int) -> Page[Token]:
    placed = sorted((position(t.created_at, t.id), t) for t in service.players.tokens(player))
    return page_of((each for each in placed if each[0] > cursor), lambda _: True, limit)


def issue_token(service: Service, player: str, name: str) -> tuple[str, Token]:
    name = clean_name(name, service.config.max_name_length)
    while True:
        seen = account(service, player)
        held = len(service.players.tokens(player))
        limits.check_room(service, "tokens", held, service.config.max_tokens)
        if issued := service.players.issue_token(player, seen, name):
            return issued


def rename_token(service: Service, player: str, token_id: str, name: str) -> Token:
    name = clean_name(name, service.config.max_name_length)
    while True:
        seen = account(service, player)
        token = _find(service.players.tokens(player), token_id)._replace(name=name)
        if service.players.update_token(player, seen, token):
            return token


def revoke_token(service: Service, player: str, token_id: str) -> None:
    while True:
        seen = account(service, player)
        tokens = service.players.tokens(player)
        token = _find(tokens, token_id)
        if len(tokens) == 1:
            raise LastToken("This is your only token. Make another first, or delete the account.")
        if service.players.revoke_token(player, seen, token):
            return


def issue_ticket(service: Service, bearer: Bearer, match_id: str) -> tuple[str, int]:
    """A ticket for one match's events, and when it lapses if it is not used."""
    ticket = service.players.issue_ticket(bearer, service.matches.get(match_id).id)
    return ticket, service.now() + TICKET_SECONDS * 1000


def redeem_ticket(service: Service, ticket: str, match_id: str) -> Bearer:
    """Each use renews the ticket."""
    bearer = service.players.redeem_ticket(ticket, match_id)
    if bearer is None:
        raise Unauthorized("The ticket has expired, or is for another match. Get a new one.")
    return bearer


def issue_socket_ticket(service: Service, bearer: Bearer) -> tuple[str, int]:
    """A ticket that opens one socket, and when it lapses."""
    return service.players.issue_socket_ticket(bearer), service.now() + SOCKET_TICKET_SECONDS * 1000


def redeem_socket_ticket(service: Service, ticket: str) -> Bearer:
    bearer = service.players.redeem_socket_ticket(ticket)
    if bearer is None:
        raise Unauthorized(
            "The ticket has expired, has been used, or is a match's. POST /v1/me/tickets gives one."
        )
    return bearer


def check_unrevoked(service: Service, bearer: Bearer) -> None:
    if not service.players.bearer_of_digest(bearer.digest):
        raise Unauthorized("The token was revoked. Send a current one.")


def _find(tokens: list[Token], token_id: str) -> Token:
    for token in tokens:
        if token.id == token_id:
            return token
    raise NotFound("You have no token with that id.")

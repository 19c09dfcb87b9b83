"""Signing the command in and out, and the account's password and tokens."""

import os
import socket
import sys
from datetime import UTC, datetime, timedelta

import click

from cardhockey.accounts.rules.tokens import SCOPES, Scope
from cardhockey.cli import logins, options, servers
from cardhockey.cli.terminal import Failure, warn
from cardhockey.client import ApiError, Client

_LINK, _TOKEN = "/#/link/", "/#/account/"
_LOG_IN = "Run `cardhockey login` first."
_sure = click.option("--yes", is_flag=True, help="Go on even if an account would be lost.")


@click.command()
@click.argument("who", metavar="[HANDLE_OR_LINK]", default="")
@click.option("--new", metavar="NAME", callback=options.as_text, help="Open an account instead.")
@servers.url
@_sure
def login(who: str, new: str | None, url: str, yes: bool) -> None:
    """Sign in with a handle and its password, with a link, or with a token.

    The other commands then use this server and account. The token is kept in
    ~/.config/cardhockey/logins.json, which only you can read.
    """
    if who and new:
        raise click.UsageError("Give a handle or a link, or else --new.")
    if not who and new is None:
        who = _ask("Handle, link or token. For a new account, leave it empty")
        new = None if who else _ask("Your public name")
    who = who.strip(" \"'<>")
    server, is_link, _ = who.partition(_LINK if _LINK in who else _TOKEN)
    with servers.connected(server if is_link else url) as client:
        _check_nothing_is_lost(client.url, yes)
        logins.check_writable()  # before a link is used up
        device = f"Command on {socket.gethostname()}"[:40]
        if new is not None:
            client.register(new)
        elif _LINK in who or who.startswith("ch_link_"):
            client.sign_in_with_link(who, device=device)
        elif _TOKEN in who or (who.startswith("ch_") and len(who) > 40):
            client.token = options.id_in(who)
        else:
            client.sign_in(who, _ask("Password", secret=True), device=device)
        me = client.me()
        logins.remember(client.url, client.token)
    warn(f"Signed in to {client.url} as {me.name}.")
    if os.environ.get("CARDHOCKEY_TOKEN"):
        warn("CARDHOCKEY_TOKEN is set, and the commands will use that until you unset it.")
    if not (me.has_password or me.has_identity):
        warn("To sign in on other devices too, run `cardhockey password HANDLE`.")


@click.command()
@servers.url
@_sure
def logout(url: str, yes: bool) -> None:
    """Revoke the token of your login, and forget it."""
    with servers.connected(url) as client:
        client.token = logins.token_for(client.url)
        if client.token is None:
            raise Failure(f"You are not signed in to {client.url}.")
        _check_nothing_is_lost(client.url, yes)
        try:
            own = next(each for each in client.tokens() if each.current)
            if own.derived and not yes:
                raise Failure(f"{own.derived} students' tokens would end with it. Add --yes.")
            client.revoke_token(own.id)
        except ApiError as error:
            if error.status >= 429:
                raise
            if error.status != 401:  # which says that it had ended already
                warn(f"The token was forgotten, but not revoked. {error.detail}")
        logins.remember(client.url, None)


@click.command()
@click.argument("handle", callback=options.as_text)
@servers.with_client(if_no_token=_LOG_IN)
def password(client: Client, handle: str) -> None:
    """Take a HANDLE and a password, with which you can sign in on any device."""
    current = _ask("Current password", secret=True) if client.me().has_password else None
    chosen = _ask("New password", secret=True, twice=True)
    me = client.set_credentials(handle, chosen, current_password=current)
    warn(f"You can now sign in as {me.handle}.")


@click.command()
@click.option("--scope", multiple=True, type=click.Choice(SCOPES, case_sensitive=False))
@click.option("--days", type=click.IntRange(1, 36_500), help="How long it is to work.")
@click.option("--name", callback=options.as_text, help="What Settings is to call it.")
@servers.url
@servers.token()
def token(
    scope: tuple[Scope, ...], days: int | None, name: str | None, url: str, token: str | None
) -> None:
    """Print the token of your login or, given a scope, days or a name, make a new one."""
    if token is None:
        raise Failure(_LOG_IN)
    if scope or days or name:
        ends = datetime.now(UTC) + timedelta(days) if days else None
        with servers.connected(url, token) as client:
            token = client.create_token(name or "program", scopes=scope, expires_at=ends).token
    click.echo(token)


def _ask(what: str, *, secret: bool = False, twice: bool = False) -> str:
    """From a pipe, each answer is a line."""
    if not sys.stdin.isatty():
        return sys.stdin.readline().removeprefix("\ufeff").rstrip("\r\n")
    return click.prompt(
        what, "", hide_input=secret, confirmation_prompt=twice, show_default=False, err=True
    )


def _check_nothing_is_lost(url: str, yes: bool) -> None:
    """Refuse to drop a token that may be the only way into its account."""
    if yes or (saved := logins.token_for(url)) is None:
        return
    with Client(url, saved) as client:
        try:
            me = client.me()
        except ApiError as error:
            if error.status == 401:
                return
            raise
    if "account" in me.scopes and not (me.has_password or me.has_identity):
        raise Failure(
            f"You are signed in as {me.name}, who has no password. Without this login's token, that"
            " account's matches, bots and contests may be lost to you. Run `cardhockey password"
            " HANDLE` first, or add --yes."
        )

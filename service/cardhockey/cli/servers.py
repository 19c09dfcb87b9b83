"""How a command reaches a server: at `--url`, with `--token`, or else as it last logged in."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import wraps

import click

from cardhockey.cli import logins
from cardhockey.cli.options import F
from cardhockey.cli.terminal import Failure
from cardhockey.client import Client, ClientError

url = click.option(
    "--url",
    envvar="CARDHOCKEY_URL",
    default=logins.latest_url,
    is_eager=True,  # the token's default depends on it
    show_envvar=True,
    help=f"The server. Default: that of your last login, or else {logins.USUAL_URL}.",
)


def token(words: str = "Your account's.") -> Callable[[F], F]:
    def saved() -> str | None:
        with suppress(ClientError):  # the command itself says what is wrong with the address
            return logins.token_for(click.get_current_context().params["url"])
        return None

    words += " Default: that of your login."
    return click.option(
        "--token", envvar="CARDHOCKEY_TOKEN", default=saved, show_envvar=True, help=words
    )


@contextmanager
def connected(url: str, token: str | None = None, timeout: float = 10) -> Iterator[Client]:
    """A client for the block. A refusal, or no answer, becomes a clear line."""
    try:
        with Client(url, token, timeout=timeout) as client:
            yield client
    except ClientError as error:
        raise Failure(str(error)) from None
    except UnicodeError:
        raise Failure("A value is not text in this terminal's encoding.") from None


def with_client(
    whose: str = "Your account's.", *, if_no_token: str | None = None
) -> Callable[[Callable[..., None]], Callable[..., None]]:
    """Give a command the flags that name a server, and a client as its first argument."""

    def decorate(command: Callable[..., None]) -> Callable[..., None]:
        @url
        @token(whose)
        @wraps(command)
        def run(url: str, token: str | None, **others: object) -> None:
            if token is None and if_no_token:
                raise Failure(if_no_token)
            with connected(url, token) as client:
                command(client, **others)

        return run

    return decorate

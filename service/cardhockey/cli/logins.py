"""The servers that `cardhockey login` has signed in to, with a token for each."""

import json
import os
from pathlib import Path
from tempfile import NamedTemporaryFile

import click

from cardhockey.client.connection import read_url
from cardhockey.config import typed_path

USUAL_URL = "http://127.0.0.1:8000"


def path() -> Path:
    folder = typed_path(os.environ.get("XDG_CONFIG_HOME") or "~/.config")
    return folder / "cardhockey" / "logins.json"


def latest_url() -> str:
    return next(reversed(_read()), USUAL_URL)


def token_for(url: str) -> str | None:
    """A token is only ever sent to the server that it came from."""
    return next((token for server, token in _read().items() if server == read_url(url)), None)


def remember(url: str, token: str | None) -> None:
    """With None, forget the server."""
    tokens = {server: kept for server, kept in _read().items() if server != url}
    _write(tokens | ({url: token} if token else {}))


def check_writable() -> None:
    _write(_read())


def _write(tokens: dict[str, str]) -> None:
    try:
        path().parent.mkdir(0o700, parents=True, exist_ok=True)
        # Only its owner can read such a file, and renaming it loses no token to a crash.
        with NamedTemporaryFile("w", dir=path().parent, delete=False) as file:
            json.dump(tokens, file, indent=2)
            file.flush()
            os.fsync(file.fileno())
        Path(file.name).replace(path())
    except OSError as error:
        raise click.ClickException(f"{path()} cannot be written: {error.strerror}.") from None


def _read() -> dict[str, str]:
    try:
        return {url: token.strip() for url, token in json.loads(path().read_bytes()).items()}
    except (FileNotFoundError, NotADirectoryError):
        return {}
    except (OSError, ValueError, AttributeError):
        raise click.ClickException(f"{path()} cannot be read. Mend it, or move it away.") from None

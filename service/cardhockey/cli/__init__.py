"""The `cardhockey` command. Each subcommand is imported only when it is used."""

import codecs
import json
import sys
from io import TextIOWrapper
from pkgutil import resolve_name
from typing import Any, TextIO

import click

from cardhockey import __version__
from cardhockey.config import ConfigError
from cardhockey.server import ServerError
from cardhockey.text import CONTROL

# Where each is, within `cardhockey.cli.commands`.
_COMMANDS = {
    **{name: f"serving:{name}" for name in ("serve", "api", "worker", "join")},
    **{name: f"account:{name}" for name in ("login", "logout", "password", "token")},
    **{name: f"backups:{name}" for name in ("backup", "restore", "rebuild")},
    **{name: f"replays:{name}" for name in ("replay", "verify")},
    **{
        name: f"{name}:command"
        for name in ("admin", "bot", "doctor", "export", "ladder", "matches", "tournament")
    },
}


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _COMMANDS:
            return None
        command: click.Command = resolve_name(f"{__name__}.commands.{_COMMANDS[cmd_name]}")
        command.name = cmd_name
        return command

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except (ConfigError, ServerError) as error:
            raise click.ClickException(str(error)) from None


class _Escaping:
    """A stream that spells control characters out, so that nobody's text steers the terminal.

    It spells them as JSON does, so that printed JSON stays sound.
    """

    def __init__(self, stream: TextIO) -> None:
        self._stream = stream

    def write(self, text: str) -> int:
        start = int(text.startswith("\r"))  # which is how a progress bar redraws itself
        rest = CONTROL.sub(lambda found: f"\\u{ord(found[0]):04x}", text[start:])
        self._stream.write(text[:start] + rest)
        return len(text)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)


def _escape(error: UnicodeError) -> tuple[str, int]:
    """Write what the console's encoding lacks as JSON would, so that printed JSON stays sound."""
    assert isinstance(error, UnicodeEncodeError)
    return json.dumps(error.object[error.start : error.end])[1:-1], error.end


@click.group(
    "cardhockey",
    cls=_Commands,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
@click.version_option(__version__, message="%(prog)s %(version)s")
@click.pass_context
def main(ctx: click.Context) -> None:
    """Run a Card Hockey service, and work with its matches, bots and tournaments."""
    codecs.register_error("json_escape", _escape)
    if isinstance(sys.stdout, TextIOWrapper):
        sys.stdout.reconfigure(errors="json_escape")
    if ctx.invoked_subcommand != "doctor":  # which prints in colour, and nothing of any user's
        sys.stdout, sys.stderr = _Escaping(sys.stdout), _Escaping(sys.stderr)

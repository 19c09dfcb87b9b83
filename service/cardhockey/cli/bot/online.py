"""The bot commands that act as an account on a server, such as `run` and `submit`."""

import os
import signal
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from textwrap import indent
from typing import Any, NoReturn

import click

from cardhockey.cli.bot.options import RULESET, NamedBots, running_options
from cardhockey.cli.options import as_fuel, as_text, id_in
from cardhockey.cli.servers import with_client
from cardhockey.cli.terminal import INTERRUPTED, say, warn
from cardhockey.client import Client, Player, SeatLog, Submission
from cardhockey.kit import KitError
from cardhockey.kit.loading import find_bot
from cardhockey.kit.remote import RemotePlayer
from cardhockey.kit.schedule import Plan, Schedule
from cardhockey.kit.uploads import package_of, upload_of

_LONGEST_NAME = 40
_as_bot = with_client("The bot's account. With none, one is made, and its token printed.")
_as_owner = with_client(
    "The account that uploaded the bot.",
    if_no_token="Set CARDHOCKEY_TOKEN to the token of the account that uploaded the bot.",
)


def _sign_in(client: Client, name: str) -> Player:
    """The client's account or, if it has no token, a new one of this name."""
    if client.token is not None:
        return client.me()
    player = client.register(name[:_LONGEST_NAME], bot=True)
    say(f"Made an account. To use it again: export CARDHOCKEY_TOKEN={client.token}")
    return player


class _Terminated(BaseException):
    pass


@contextmanager
def _tidy_on_sigterm() -> Iterator[None]:
    """The signal still ends the process, but only once the block has cleaned up."""

    def leave(*_: object) -> NoReturn:
        raise _Terminated

    previous = signal.signal(signal.SIGTERM, leave)
    try:
        yield
    except _Terminated:
        signal.signal(signal.SIGTERM, signal.SIG_DFL)
        signal.raise_signal(signal.SIGTERM)
    finally:
        signal.signal(signal.SIGTERM, previous)


def _ids(ctx: click.Context, param: click.Parameter, values: tuple[str, ...]) -> list[str]:
    return [id_in(value) for value in values]


@click.command()
@click.argument("bot", callback=as_text)
@_as_bot
@click.option("--accept", is_flag=True, help="Accept every invitation to a match or a tournament.")
@click.option(
    "--join", metavar="ID", multiple=True, callback=_ids, help="Take a seat in this match."
)
@click.option(
    "--tournament",
    "tournaments",
    metavar="ID",
    multiple=True,
    callback=_ids,
    help="Enter this tournament.",
)
@click.option("--against", metavar="NAME", callback=as_text, help="Play one of the server's bots.")
@click.option("-n", "--matches", type=click.IntRange(1), help="For --against.  [default: 1]")
@click.option("--ruleset", type=RULESET, help="For --against.  [default: classic]")
@click.option("-j", "--jobs", type=click.IntRange(1, 64), default=1, help="Copies of the bot.")
@running_options(5.0, sandbox=False)
def run(client: Client, bot: str, jobs: int, **flags: Any) -> None:
    """Play every turn of an account on a server.

    This goes on until it is stopped, or until all that --join, --tournament and --against ask for
    is over.
    """
    if (flags["matches"] or flags["ruleset"]) and not flags["against"]:
        raise KitError("--matches and --ruleset describe new matches. Add --against NAME.")
    plan = Plan(**{name: flags[name] for name in Plan._fields if flags[name] is not None})
    named_bots = NamedBots(bot)
    [source] = named_bots.sources
    with _tidy_on_sigterm(), ExitStack() as stack:
        copies = [stack.enter_context(closing(named_bots.load(source))) for _ in range(jobs)]
        player = _sign_in(client, source.name)
        say(f"Playing at {client.url} as player:{player.id}")
        schedule = Schedule(client, player.id, plan, say)
        schedule.enter()
        try:
            RemotePlayer(client, copies, schedule, warn).run()
        except KeyboardInterrupt:
            raise SystemExit(INTERRUPTED) from None


@click.command()
@click.argument("bot", callback=as_text)
@_as_bot
@click.option("--name", callback=as_text, help="What matches call it.  [default: its file's name]")
@click.option("--note", callback=as_text, help="A line for yourself, such as what has changed.")
@click.option("--ruleset", type=RULESET, help="Have it checked only for this game.")
@click.option("--move-fuel", callback=as_fuel, metavar="N", help="Have it checked with this fuel.")
@click.option("--memory-mb", type=click.IntRange(1), metavar="MB", help="And with this memory.")
@click.option("--public", is_flag=True, help="Let anyone enter it. Its source stays private.")
@click.option("--tournament", metavar="ID", help="Check it on this one's terms, and hand it in.")
@click.option("--ladder", metavar="ID", help="Check it on this one's terms, and enter it.")
def submit(
    client: Client,
    bot: str,
    name: str | None,
    note: str | None,
    public: bool,
    tournament: str | None,
    ladder: str | None,
    **check: Any,
) -> None:
    """Upload BOT to a server, and wait for its check. Exits with 1 if it is rejected.

    BOT is a Python, JavaScript or TypeScript file, a notebook, a .wasm, a folder, a zip or a tar.
    """
    if tournament is not None and ladder is not None:
        raise click.UsageError("Give --tournament or --ladder, not both.")
    source = find_bot(bot, sandbox=True, warn=warn)
    if source.is_house:
        raise KitError(f"{source.name} is a house bot, which the server has already.")
    package_of(path := Path(source.path))  # what holds no bot is not worth an account or an upload
    contests = client.tournaments if ladder is None else client.ladders
    named = tournament if ladder is None else ladder
    if contest := None if named is None else contests.get(id_in(named)):
        check = {term: given or getattr(contest, term) for term, given in check.items()}

    _sign_in(client, source.name)
    filename = Path(os.path.normpath(path)).name.encode(errors="replace").decode()
    uploaded = client.submissions.upload(
        upload_of(path), name=name, filename=filename, note=note, **check
    )
    if name not in (None, uploaded.name) or note not in (None, uploaded.note):
        uploaded = client.submissions.change(uploaded.id, name=name, note=note)
    say(f"Uploaded {source.label} as {uploaded.entrant}, called {uploaded.name}.")
    if uploaded.status != "checking":
        say("The server had this very file already.")
    if contest and not _is_rejected(uploaded, check["ruleset"]):
        # At once, since the deadline may pass while the check waits its turn.
        contests.hand_in(contest.id, uploaded.id)
        if ladder:
            say(f"Entered on {contest.name}. It replaces your earlier version if it is accepted.")

    submission = client.submissions.verdict(uploaded.id)
    say(f"\n{submission.report.text if submission.report else submission.status}")
    if _is_rejected(submission, check["ruleset"]):
        raise SystemExit(1)
    if public:
        client.submissions.set_public(submission.id)
        say("\nAnyone may now enter it.")
    if contest and tournament:
        say(f"\nHanded in for {contest.name}.")


def _is_rejected(bot: Submission, ruleset: str | None) -> bool:
    """One that is accepted may have passed only for another game."""
    if bot.status == "accepted":
        return ruleset not in (None, *bot.rulesets)
    return bot.status == "rejected"


@click.command()
@_as_owner
def submissions(client: Client) -> None:
    """List the bots that you have uploaded, newest first."""
    mine = list(client.submissions.mine())
    for each in mine:
        _show(each)
    if not mine:
        warn("This account has uploaded no bot.")


@click.command()
@click.argument("submission", metavar="ID")
@_as_owner
@click.option("--name", callback=as_text, help="What matches call it.")
@click.option("--note", callback=as_text, help="A line for yourself. An empty one removes it.")
@click.option("--public/--private", default=None, help="Whether anyone may enter it.")
def edit(client: Client, submission: str, **changes: Any) -> None:
    """Rename a bot that you have uploaded, change its note, or make it public or private."""
    if all(change is None for change in changes.values()):
        raise click.UsageError("Give --name, --note, --public or --private.")
    _show(client.submissions.change(id_in(submission), **changes))


def _show(bot: Submission) -> None:
    games = f" for {' and '.join(bot.rulesets)}" if bot.status == "accepted" else ""
    verdict = f"{bot.status}{games}{', public' * bot.public}"
    say(f"{bot.entrant}  {bot.created_at.astimezone():%Y-%m-%d %H:%M}  {bot.name}: {verdict}")
    if bot.note:
        say(f"  {bot.note}")


@click.command()
@click.argument("match")
@_as_owner
def logs(client: Client, match: str) -> None:
    """Show what your uploaded bots printed in a match, with their faults.

    MATCH is the id of a match that is over, or its link.
    """
    seats = client.matches.logs(id_in(match))
    if seats:
        say("\n\n".join("\n".join(_lines_of(seat)) for seat in seats))
    else:
        warn("No bot that this account uploaded printed anything or made a fault in that match.")


def _lines_of(log: SeatLog) -> Iterator[str]:
    yield f"Seat {log.seat}: {log.name} (submission {log.submission})"
    for turn in log.turns:
        yield f"  After event {turn.version}:"
        if turn.output:
            yield indent(turn.output.removesuffix("\n"), "    ")
        if turn.fault:
            yield f"  Fault ({turn.fault.kind}):\n{indent(turn.fault.detail.rstrip(), '    ')}"
    if log.truncated:
        yield "  The rest is left out, because the log reached its limit."

"""The bot commands that need no server: `new`, `check`, `duel` and `repeat`."""

import json
import secrets
import time
from contextlib import closing, suppress
from pathlib import Path
from textwrap import indent
from typing import Any

import click
from tqdm import tqdm

from cardhockey.cli.bot.options import RULESET, NamedBots, in_process, running_options
from cardhockey.cli.options import as_text
from cardhockey.cli.replay_files import verified
from cardhockey.cli.terminal import INTERRUPTED, say
from cardhockey.engine.rulesets import RULESETS
from cardhockey.kit import KitError, duel, reports
from cardhockey.kit.repeating import guests_in, repeat
from cardhockey.kit.rows import ROWS
from cardhockey.kit.starter import LANGUAGES, next_steps, write_starter
from cardhockey.kit.tally import Tally
from cardhockey.offloading import available_cores
from cardhockey.runners.check import Check


@click.command()
@click.argument("name", default="my_bot")
@click.option(
    "--language",
    type=click.Choice(list(LANGUAGES), case_sensitive=False),
    help="[default: the one that NAME ends in, or else python]",
)
def new(name: str, language: str | None) -> None:
    """Write a starter bot to NAME.py, or to NAME.js, NAME.ts, NAME.c or NAME.rs."""
    path = write_starter(name.strip(), language)
    click.echo(f"Wrote {path}. Next:")
    for step in next_steps(path):
        click.echo(f"  {step}")


@click.command()
@click.argument("bot")
@click.option("--ruleset", type=RULESET, help="Check only this game.")
@click.option("-n", "--matches", type=click.IntRange(1), default=8, help="For each game.")
@click.option("--seed", default="check", callback=as_text, help="Other text gives other deals.")
@running_options()
@in_process
def check(bot: str, ruleset: str | None, matches: int, seed: str, **flags: Any) -> None:
    """Look for crashes, illegal moves and slowness. Exits with 1 if BOT makes a faulty move."""
    named_bots = NamedBots(bot)
    [source] = named_bots.sources
    with closing(named_bots.load(source)) as running:
        checked = Check(running, 0 if source.sandboxed else flags["move_seconds"], seed)
        for report in checked.run([ruleset] if ruleset else list(RULESETS), matches):
            say(report)
    if checked.usage.moves:
        say(f"It used {checked.usage.describe(named_bots.budget)}.")
    for finding in checked.findings:
        say(f"\n{finding}")
    if any(finding.is_fault for finding in checked.findings):
        raise SystemExit(1)
    say(f"\n{source.label} made no faulty move.")


_OPTIONS = sorted({option for rules in RULESETS.values() for option in rules.options})


@click.command("duel")
@click.argument("first", metavar="BOT", callback=as_text)
@click.argument("second", metavar="OTHER_BOT", callback=as_text)
@click.option(
    "-n", "--matches", type=click.IntRange(2, 10**9), default=1000, help="An even number."
)
@click.option("--ruleset", type=RULESET, default="classic")
@click.option(
    "--option",
    "options",
    type=click.Choice(_OPTIONS, case_sensitive=False),
    multiple=True,
    help="Switch a rule set's option on.",
)
@click.option("--partner", metavar="BOT", callback=as_text, help="Give both bots this partner.")
@click.option("--seed", callback=as_text, help="Any text.  [default: a new one, which is printed]")
@click.option("-j", "--jobs", type=click.IntRange(1, 1024), help="[default: one for each core]")
@click.option("--json", "as_json", is_flag=True, help="Print the result as JSON.")
@click.option(
    "--out",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Write rows to this file as NDJSON, gzipped unless it ends in .ndjson or .jsonl.",
)
@click.option(
    "--rows",
    type=click.Choice(list(ROWS), case_sensitive=False),
    help="What a row of --out is.  [default: replays]",
)
@running_options()
@in_process
def duel_command(first: str, second: str, matches: int, as_json: bool, **flags: Any) -> None:
    """Play BOT against OTHER_BOT, each deal from both sides, with no server.

    The JSON has `matches`, `wins`, `draws` and `losses`. It also has `score` and `goal_difference`,
    each with `mean`, `low` and `high`, and `bots`, with each one's times, faults and forfeits, and
    its fuel and memory under `sandbox`.
    """
    if matches % 2:
        raise KitError(f"Each deal is played from both sides, so try --matches {matches + 1}.")
    if flags["rows"] and not flags["out"]:
        raise KitError("--rows says what --out holds. Add --out FILE.")
    for option in set(flags["options"]) - set(RULESETS[flags["ruleset"]].options):
        raise KitError(f"The {flags['ruleset']} rules have no option {option}. Set --ruleset.")
    named_bots = NamedBots(first, second, *filter(None, [flags["partner"]]))
    plan = duel.Duel(
        first=named_bots.sources[0],
        second=named_bots.sources[1],
        partner=named_bots.sources[2] if flags["partner"] else None,
        pairs=matches // 2,
        seed=secrets.token_hex(4) if flags["seed"] is None else flags["seed"],
        ruleset=flags["ruleset"],
        options=dict.fromkeys(flags["options"], True),
        load=named_bots.load,
        budget=named_bots.budget,
        out=flags["out"],
        rows=flags["rows"] or "replays",
    )
    began = time.monotonic()
    tally = _watch(plan, flags["jobs"] or available_cores())
    result = (plan, tally, time.monotonic() - began)
    if tally.matches:
        say(json.dumps(reports.to_json(*result)) if as_json else reports.to_text(*result))
    if tally.matches < matches:
        raise SystemExit(INTERRUPTED)


def _watch(plan: duel.Duel, jobs: int) -> Tally:
    """Play a duel under a progress bar. After Ctrl-C, the tally is of what was played."""
    tally = Tally()
    bar = tqdm(total=2 * plan.pairs, unit=" matches", leave=False, disable=None)
    with suppress(KeyboardInterrupt), bar, closing(duel.run(plan, jobs)) as batches:
        for batch in batches:
            tally.merge(batch)
            bar.set_postfix_str(f"score {tally.score.mean:.1%}", refresh=False)
            bar.update(batch.matches)
    return tally


@click.command("repeat")
@click.argument("bot")
@click.argument("file", metavar="FILE_OR_URL")
@click.option(
    "--entrant",
    metavar="bot:ID",
    help="Whose seats BOT takes.  [default: the only bot that is not a house bot]",
)
@running_options()
@in_process
def repeat_command(bot: str, file: str, entrant: str | None, **_: Any) -> None:
    """Ask BOT its turns of a server's match or tournament again, and compare the moves.

    Give a replay file, or the link to a match or a tournament. Exits with 1 if a move differs.
    """
    named_bots = NamedBots(bot)
    [source] = named_bots.sources
    entrant = entrant and f"bot:{entrant.strip().removeprefix('bot:')}"
    guests: set[str] = set()
    matches = moves = different = 0
    with closing(named_bots.load(source)) as running:
        for line, replay, steps, _document in verified(file):
            guests |= guests_in(steps)
            if len(guests) > 1 and not entrant:
                raise KitError(_which(guests))
            agreed, difference = repeat(running, steps, entrant or min(guests, default=""))
            matches, moves = matches + bool(agreed or difference), moves + agreed
            if difference:
                different += 1
                say(f"Match {replay.id or line or 1}:\n{indent(difference, '  ')}\n")
    if not matches:
        raise KitError(f"No move there is {entrant or 'an uploaded bot'}'s. {_which(guests)}")
    played = f"{matches:,} match{'es' * (matches > 1)}"
    if different:
        hint = "the same version and budget" if source.sandboxed else "--sandbox for an upload"
        say(f"The moves differ in {different:,} of {played}. Use {hint}.")
        raise SystemExit(1)
    say(f"{source.label} made the same {moves:,} moves in {played}.")


def _which(guests: set[str]) -> str:
    known = f", such as {' or '.join(sorted(guests)[:10])}" if guests else ""
    return f"Say with --entrant whose seats to take{known}."

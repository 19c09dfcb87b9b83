"""`cardhockey bot duel`."""

import json
import secrets
import time
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

import click
from tqdm import tqdm

from cardhockey.cli.bot.options import RULESET, NamedBots, as_text, in_process, running_options
from cardhockey.cli.bot.terminal import INTERRUPTED, say, show_output
from cardhockey.engine.rulesets import RULESETS
from cardhockey.kit import KitError, duel, reports
from cardhockey.kit.rows import ROWS
from cardhockey.kit.tally import Tally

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
    """Play BOT against OTHER_BOT, each deal from both sides, with no server."""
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
        limits=named_bots.limits,
        budget=named_bots.budget,
        show=show_output,
        out=flags["out"],
        rows=flags["rows"] or "replays",
    )
    began = time.monotonic()
    tally = _watch(plan, flags["jobs"] or duel.available_cores())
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

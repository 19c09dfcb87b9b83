"""`cardhockey bot check`."""

from contextlib import closing
from typing import Any

import click

from cardhockey.cli.bot.options import RULESET, NamedBots, as_text, in_process, running_options
from cardhockey.cli.bot.terminal import say
from cardhockey.engine.rulesets import RULESETS
from cardhockey.kit.sandboxed import take_usage
from cardhockey.runners.check import Check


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
    if (usage := take_usage(running)).moves:
        say(f"It used {usage.describe(named_bots.budget)}.")
    for finding in checked.findings:
        say(f"\n{finding}")
    if any(finding.is_fault for finding in checked.findings):
        raise SystemExit(1)
    say(f"\n{source.label} made no faulty move.")

import json
import sys
from collections import Counter
from pathlib import Path

import click

from cardhockey.cli import options
from cardhockey.cli.stores import settings_for
from cardhockey.findings import Finding
from cardhockey.server.data_folder import DataFolder
from cardhockey.server.doctor import diagnose

_COLOURS = {"ok": "green", "warning": "yellow", "problem": "red"}
_MARGIN = " " * 22


@click.command()
@options.data_dir
@options.redis_url
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
def command(data_dir: Path | None, redis_url: str | None, as_json: bool) -> None:
    """Check the store, the workers, the sandbox and the public URL, and say what to do.

    Give it the same variables as the server. It changes nothing, and the server need not be
    running. It exits with 1 if it finds a problem, and with 0 if there are at most warnings.

    Four checks look at Redis's `version`, `durability`, `eviction` and `permissions`, and
    `failover` asks whether its replicas and Sentinels answer, and whether a failover can lose
    writes. `store`, `writes` and `space` say whether the store opens, takes a write and has room.
    `workers` says whether each kind is alive and live jobs are on time, and `jobs` whether any is
    parked. `machines` lists the workers on each machine, and warns if their releases differ.

    `sandbox` says whether uploaded bots can run. If they cannot, their matches and tournaments wait
    for ever, so it also says how many are waiting. `public_url` checks that CARDHOCKEY_PUBLIC_URL
    leads to Card Hockey and passes on a WebSocket's upgrade. It asks no other address, and follows
    no redirect.

    Since even starting a Redis writes to its files, it looks at a stopped server's data folder by
    opening a copy in the temporary folder. That needs room for the copy, and shows whether the data
    loads.
    """
    config = settings_for(redis_url)
    findings = list(diagnose(config, None if config.redis_url else DataFolder.at(data_dir)))
    levels = Counter(each.level for each in findings)
    if as_json:
        checks = [each._asdict() for each in findings]
        click.echo(json.dumps({"ok": not levels["problem"], "checks": checks}, indent=2))
    else:
        for each in findings:
            _show(each)
        click.echo(f"\nProblems: {levels['problem']}. Warnings: {levels['warning']}.")
    sys.exit(bool(levels["problem"]))


def _show(finding: Finding) -> None:
    level = click.style(f"{finding.level:9}", _COLOURS[finding.level])
    click.echo(f"{level}{finding.check:13}{' '.join(finding.found.split())}")
    if finding.advice:
        click.echo(_MARGIN + finding.advice)

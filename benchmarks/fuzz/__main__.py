"""Coverage-guided fuzzing of our parsers: python -m benchmarks.fuzz [TARGET...]

Needs the `benchmark` extra. An input that fails is left in the current folder.

An input fails if it takes more than 5 s or 512 MB, or raises anything but a refusal.
"""

import re
import subprocess
import sys
import tempfile
from pathlib import Path

import click

from benchmarks.fuzz.targets import TARGETS

SECONDS_AN_INPUT, MEMORY_MB, LONGEST_INPUT = 5, 512, 65_536
# libFuzzer ends the process that it runs in, so each target has one of its own.
CHILD = """
import sys, atheris
with atheris.instrument_imports(include=["cardhockey"]):
    from benchmarks.fuzz.targets import TARGETS
atheris.Setup(sys.argv[1:], TARGETS[sys.argv[1]].run)
atheris.Fuzz()
"""


def fuzz(name, seconds, seed):
    """Says whether the target came through."""
    with tempfile.TemporaryDirectory() as corpus:
        for number, content in enumerate(TARGETS[name].seeds):
            Path(corpus, str(number)).write_bytes(content)
        flags = {
            "max_total_time": seconds,
            "timeout": SECONDS_AN_INPUT,
            "rss_limit_mb": MEMORY_MB,
            "max_len": LONGEST_INPUT,
            "seed": seed,
            "artifact_prefix": f"{name}-",
        }
        command = [sys.executable, "-c", CHILD, name, corpus]
        command += [f"-{flag}={value}" for flag, value in flags.items()]
        done = subprocess.run(command, capture_output=True, text=True, errors="replace")
    if done.returncode:
        click.echo(f"{name} failed:\n{done.stdout[-3000:]}{done.stderr[-1500:]}")
        return False
    inputs, memory = re.search(r"#(\d+)\s+DONE .* rss: (\d+)", done.stderr).groups()
    click.echo(f"{name:15}{int(inputs):>12,} inputs, {memory} MB, no finding")
    return True


@click.command(help=__doc__, context_settings={"show_default": True})
@click.argument("targets", nargs=-1, type=click.Choice(list(TARGETS)))
@click.option("--seconds", default=60, help="For each target.")
@click.option("--seed", default=1)
def main(targets, seconds, seed):
    results = [fuzz(name, seconds, seed) for name in targets or TARGETS]
    sys.exit(not all(results))


if __name__ == "__main__":
    main()

"""What a match between two bots costs in the sandbox, as `cardhockey bot duel` plays it."""

import json
import os
import subprocess
import sys
import tempfile
import venv
from collections.abc import Mapping
from pathlib import Path

from tests.processes import environment

_FEW = 2


def matches_a_second(bot: Path, matches: int, variables: Mapping[str, str] | None = None) -> float:
    """In one job. The time of a very short duel is taken off, since that is for starting."""
    with tempfile.TemporaryDirectory() as folder:
        python = _python_with((variables or {}).get("PYTHONPATH", ""), Path(folder))
        short, long = (_seconds(python, bot, count) for count in (_FEW, _FEW + matches))
    return matches / (long - short)


def _python_with(paths: str, folder: Path) -> Path:
    """The sandbox's process inherits no variables, so the paths are built into the interpreter."""
    venv.create(folder, symlinks=True)
    [packages] = folder.glob("lib/*/site-packages")
    (packages / "paths.pth").write_text("\n".join([*paths.split(os.pathsep), *sys.path]))
    return folder / "bin/python"


def _seconds(python: Path, bot: Path, matches: int) -> float:
    command = [python, "-Pm", "cardhockey", "bot", "duel", bot, bot, "--sandbox"]
    command += [f"--matches={matches}", "--jobs=1", "--seed=benchmark", "--json"]
    ran = subprocess.run(command, env=environment(), capture_output=True, text=True)
    if ran.returncode:
        raise SystemExit(ran.stderr)
    result = json.loads(ran.stdout)
    if any(each["faults"] or not each["sandbox"] for each in result["bots"]):
        raise SystemExit(f"{bot.name} did not make its own moves in the sandbox.")
    return float(result["seconds"])

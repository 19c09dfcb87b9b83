"""Runs the examples of a page of the docs, and compares what they print with what the page shows.

A page's examples run from top to bottom in one shell, in an empty folder, so a later one may use
the variables and files of an earlier one. The words after a block's opening fence say what it is:

    sh, python          It is run, and must succeed.
    pycon               A Python session, which doctest checks.
    output              What the block just before it prints on standard output. A block that
                        has none after it must print nothing.
    toml file=cup.toml  It is saved under that name. This works with any language.
    sh not-run          It is only shown, as are blocks in any other language. This is for commands
                        that install something, measure something or never end.

In an output, `...` stands for a part of the line that varies, and a line of `...` alone for any
number of lines. Where a page names http://127.0.0.1:8000, the tests' own server is used.
"""

import os
import re
import shlex
import signal
import subprocess
import sys
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from tests.needs import need_program
from tests.processes import PATIENCE, environment

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", ROOT / "CONTRIBUTING.md", *sorted(ROOT.glob("docs/**/*.md"))]
SHOWN_URL = "http://127.0.0.1:8000"
INTERPRETERS = {"sh": ".", "python": "python", "pycon": "python -m doctest"}


@dataclass
class Block:
    line: int
    language: str
    marks: list[str]
    code: str
    shown: str = ""
    printed: str = ""

    @property
    def file(self):
        return next((mark[5:] for mark in self.marks if mark.startswith("file=")), None)

    @property
    def runs(self):
        return self.language in INTERPRETERS and not self.marks


def blocks_of(text):
    """A page's fenced blocks. Each `output` becomes the `shown` of the one before it."""
    blocks = []
    for fence in re.finditer(r"^```(.*)\n((?s:.*?))^```$", text, re.MULTILINE):
        line = text.count("\n", 0, fence.start()) + 1
        language, *marks = fence[1].split() or [""]
        for mark in marks:
            assert mark == "not-run" or mark.startswith("file="), f"line {line}: what is {mark}?"
        if language == "output":
            follows_example = blocks and blocks[-1].runs and not blocks[-1].shown
            assert follows_example, f"line {line}: this output follows no example that is run"
            blocks[-1].shown = fence[2]
        else:
            blocks.append(Block(line, language, marks, fence[2]))
    return blocks


def fits(printed, shown):
    pattern = "".join(
        r"(?:.*\n)*" if line == "..." else ".*".join(map(re.escape, line.split("..."))) + "\n"
        for line in shown.strip("\n").splitlines()
    )
    lines = printed.strip("\n").splitlines()
    return re.fullmatch(pattern, "".join(f"{line.rstrip()}\n" for line in lines)) is not None


def run_page(text, folder, url, data_dir):
    """Run a page in `folder`, against the server at `url`. Returns all that it printed."""
    blocks = [each for each in blocks_of(text.replace(SHOWN_URL, url)) if each.runs or each.file]
    (folder / "examples").symlink_to(ROOT / "examples")
    scripts = folder / ".blocks"
    scripts.mkdir()
    commands = []
    for block in blocks:
        (scripts / f"line-{block.line}").write_text(block.code, encoding="utf-8")
        source = shlex.quote(str(scripts / f"line-{block.line}"))
        commands.append(
            f"cp {source} {shlex.quote(block.file)}"
            if block.file
            else f"{INTERPRETERS[block.language]} {source} > {source}.out"
        )
    status, errors = _run_shell("\n".join(commands), folder, url, data_dir)

    begun = [block for block in blocks if (scripts / f"line-{block.line}.out").exists()]
    for block in begun:
        printed = (scripts / f"line-{block.line}.out").read_text(encoding="utf-8")
        block.printed = printed.replace("\ufeff", "")  # a terminal shows no byte order mark
    assert status == 0, f"The example at line {begun[-1].line} failed:\n{begun[-1].printed}{errors}"
    wrong = [
        f"The example at line {block.line} printed:\n{block.printed}\nand not:\n{block.shown}"
        for block in begun
        if not fits(block.printed, block.shown)
    ]
    assert not wrong, "\n".join(wrong)
    return "".join(block.printed for block in begun)


def _run_shell(script, folder, url, data_dir):
    need_program("curl")
    settings = {
        "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}",
        "NO_PROXY": "*",
        "no_proxy": "*",
        # A command that relies on the defaults must not find a developer's own server or data.
        "CARDHOCKEY_URL": url,
        "XDG_CONFIG_HOME": str(folder / ".blocks"),
        "CARDHOCKEY_DATA_DIR": str(data_dir),
    }
    log = folder / ".blocks" / "errors"
    with log.open("wb") as errors:
        shell = subprocess.Popen(
            [need_program("bash"), "-euo", "pipefail", "-c", script],
            cwd=folder,
            env=environment(settings),
            stdin=subprocess.DEVNULL,
            stderr=errors,
            start_new_session=True,
        )
    try:
        shell.wait(PATIENCE)
    finally:
        with suppress(ProcessLookupError):
            os.killpg(shell.pid, signal.SIGKILL)  # with whatever it left in the background
    return shell.wait(), log.read_text(errors="replace")

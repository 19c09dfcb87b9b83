"""A Jupyter notebook's code, as files."""

import re

import orjson

from cardhockey.submissions.rules.refusals import FaultyPackage

_CELL_MAGIC = re.compile(r"\s*+%%(\w++)(.*)\n?")
_RUN_AS_PYTHON = ("capture", "prun", "time", "timeit")
_LINE_MAGIC = re.compile(r"^([ \t]*+)(?:%[a-z]{2}|![\w./ ]|pip install ).*", re.MULTILINE)


def is_notebook(text: str) -> bool:
    return bool(re.match(r'\s*+\{\s*+"', text)) and '"cell_type"' in text


def read_notebook(text: str) -> tuple[dict[int, str], dict[str, str]]:
    """The cells to run by their numbers, and the files that `%%writefile` cells write by name."""
    cells: dict[int, str] = {}
    written: dict[str, str] = {}
    try:
        sources = {
            number: "".join(cell["source"]).replace("\r\n", "\n")
            for number, cell in enumerate(orjson.loads(text)["cells"], 1)
            if cell["cell_type"] == "code"
        }
    except (ValueError, LookupError, TypeError):
        raise FaultyPackage("The notebook is damaged, or very old. Save it again.") from None
    for number, source in sources.items():
        if not (magic := _CELL_MAGIC.match(source)):
            cells[number] = source
        elif magic[1] in _RUN_AS_PYTHON:
            cells[number] = "\n" * magic[0].count("\n") + source[magic.end() :]
        elif magic[1] in ("writefile", "file") and (words := magic[2].split()):
            name = words[-1].strip("\"'").removeprefix("./")
            before = written.get(name, "") if {"-a", "--append"} & {*words} else ""
            written[name] = f"{before}{source[magic.end() :].rstrip()}\n"
    runnable = {n: _LINE_MAGIC.sub(r"\1pass", cell) for n, cell in cells.items() if cell.strip()}
    return runnable, written

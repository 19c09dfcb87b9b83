"""Writing a new bot's file."""

import shlex
from importlib.resources import files
from pathlib import Path
from typing import NamedTuple

from cardhockey.bots.house import HOUSE_BOTS
from cardhockey.config import typed_path
from cardhockey.kit import KitError
from cardhockey.runners.sources import Source


class Language(NamedTuple):
    suffix: str
    starter: str
    compiler: str = ""  # the command, without its files


LANGUAGES = {
    "python": Language(".py", "starter_bot.py"),
    "javascript": Language(".js", "starters/bot.js"),
    "typescript": Language(".ts", "starters/bot.ts"),
    "c": Language(".c", "starters/bot.c", "cc -O2"),
    "rust": Language(".rs", "starters/bot.rs", "rustc -O --crate-name bot"),
}
_BY_SUFFIX = {language.suffix: language for language in LANGUAGES.values()}


def write_starter(name: str, language: str | None = None) -> Path:
    """Write `NAME.py` or the like, and never over a file that is there."""
    typed = next((each for each in LANGUAGES.values() if name.lower().endswith(each.suffix)), None)
    chosen = LANGUAGES[language] if language else typed or LANGUAGES["python"]
    if typed not in (None, chosen):
        raise KitError(f"{name} is no name for a {language} file, which ends in {chosen.suffix}.")
    path = typed_path(name if typed else f"{name}{chosen.suffix}")
    bot_id = Source(path.name[: -len(chosen.suffix)]).id
    if not bot_id:
        raise KitError(f"{name!r} cannot name a bot. Put Latin letters or digits in it.")
    if bot_id in HOUSE_BOTS:
        raise KitError(f"There is a house bot called {bot_id}. Choose another name.")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        if path.exists():
            raise KitError(f"{path} is there already. Choose another name.")
        with path.open("xb") as file:
            file.write(files(__package__).joinpath(chosen.starter).read_bytes())
    except OSError as error:
        raise KitError(f"{path} cannot be written: {error.strerror}.") from None
    return path


def next_steps(path: Path) -> list[str]:
    """The commands that take a starter to its first duel."""
    bot, steps = shlex.quote(str(path)), []
    if compiler := _BY_SUFFIX[path.suffix.lower()].compiler:
        # Without a suffix, the program's name would stand for a Python bot of the same name.
        source, bot = bot, shlex.quote(str(path.with_suffix(".bin")))
        steps.append(f"{compiler} {source} -o {bot}")
    flag = " --no-sandbox" if compiler else ""
    return [*steps, f"cardhockey bot check {bot}{flag}", f"cardhockey bot duel {bot} greedy{flag}"]

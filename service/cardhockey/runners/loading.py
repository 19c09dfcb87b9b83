"""Running a bot's code to get its class."""

import linecache
import os
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from types import ModuleType

from cardhockey.bots.base import Bot
from cardhockey.runners.inspection import NotABot, SeveralBots, find_class
from cardhockey.runners.sources import Source
from cardhockey.runners.surroundings import BotModule, install, note_name_clash
from cardhockey.text import decode_source


def load_class(source: Source) -> type[Bot]:
    """For a file, this leaves the process in the bot's working folder."""
    module = _run_in_folder(Path(source.path)) if source.path else import_module(source.module)
    try:
        return find_class(module, str(source), source.attribute)
    except SeveralBots as error:
        example = f"{Path(str(source)).name}:{error.classes[0]}"
        raise NotABot(f"{str(error).removesuffix('.')}, or name it as in {example}.") from None


def public_cause(error: BaseException) -> str:
    """Why a bot did not load, with nothing of its code, paths or data."""
    if isinstance(error, ModuleNotFoundError) and error.name:
        return f"It imports {error.name:.80}, which is not installed."
    if isinstance(error, NotABot):
        return "It does not define one bot."
    return f"It raised {type(error).__name__:.80}."


def _run_in_folder(path: Path) -> ModuleType:
    started_in = Path.cwd()
    os.chdir(path.parent)
    try:
        return _run_file(path)
    except FileNotFoundError as error:
        # Its paths may be meant from the folder that the command was run in.
        if isinstance(error.filename, str) and (started_in / error.filename).exists():
            os.chdir(started_in)
            with suppress(FileNotFoundError):
                return _run_file(path)
        raise


def _run_file(path: Path) -> ModuleType:
    text = decode_source(path.read_bytes())
    linecache.cache[str(path)] = (len(text), None, text.splitlines(keepends=True), str(path))
    install(module := BotModule(path))
    try:
        exec(compile(text, str(path), "exec", dont_inherit=True), module.__dict__)
    except Exception as error:
        note_name_clash(path, error)
        raise
    return module

"""Writing a new bot's file."""

from importlib.resources import files
from pathlib import Path

from cardhockey.bots.house import HOUSE_BOTS
from cardhockey.config import typed_path
from cardhockey.kit import KitError
from cardhockey.runners.sources import Source


def write_starter(name: str) -> Path:
    """Write `NAME.py`, and never over a file that is there."""
    path = typed_path(name if name.lower().endswith(".py") else f"{name}.py")
    bot_id = Source(path.name[: -len(".py")]).id
    if not bot_id:
        raise KitError(f"{name!r} cannot name a bot. Put Latin letters or digits in it.")
    if bot_id in HOUSE_BOTS:
        raise KitError(f"There is a house bot called {bot_id}. Choose another name.")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        if path.exists():
            raise KitError(f"{path} is there already. Choose another name.")
        with path.open("xb") as file:
            file.write(files(__package__).joinpath("starter_bot.py").read_bytes())
    except OSError as error:
        raise KitError(f"{path} cannot be written: {error.strerror}.") from None
    return path

"""The ids of players, matches, tournaments, submissions and commands."""

import base64
import re
import secrets
from functools import lru_cache
from hashlib import blake2b
from typing import TypeAlias

ID = re.compile(r"[A-Za-z0-9_-]{1,64}")
_UPLOAD = "upload."  # no hosted bot has a dot in its id


def new_id() -> str:
    """100 random bits, as letters and digits."""
    return base64.b32encode(secrets.token_bytes(15))[:20].decode().lower()


def new_command_id() -> int:
    # Redis packs a number of up to 63 bits in ten bytes.
    return secrets.randbits(63)


def bot_of(submission_id: str) -> str:
    """The id under which a submission takes seats."""
    return _UPLOAD + submission_id


def submission_of(bot: str | None) -> str | None:
    """The submission that a bot's id or an entrant stands for, if it is one."""
    before, found, submission_id = (bot or "").partition(_UPLOAD)
    return submission_id if found and before in ("", "bot:") else None


def pair_of(number: int) -> int:
    """Pairs are numbered from 1 too."""
    return (number + 1) // 2


Entrant: TypeAlias = str  # bot:NAME or player:ID


def is_player(entrant: Entrant) -> bool:
    return entrant.startswith("player:")


@lru_cache(maxsize=65_536)
def digest_of(occupant: str) -> int:
    """What stands for a player or a bot in a row of fixed width."""
    return int.from_bytes(blake2b(occupant.lower().encode(), digest_size=8).digest())

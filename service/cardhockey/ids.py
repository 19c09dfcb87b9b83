"""The ids of players, matches, tournaments and commands."""

import base64
import re
import secrets

ID = re.compile(r"[A-Za-z0-9_-]{1,64}")


def new_id() -> str:
    """100 random bits, as letters and digits."""
    return base64.b32encode(secrets.token_bytes(15))[:20].decode().lower()


def new_command_id() -> int:
    # Redis packs a number of up to 63 bits in ten bytes.
    return secrets.randbits(63)

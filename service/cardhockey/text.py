"""Bytes to text, for every file that people save, and the characters that are not text."""

import math
import re
import tokenize
from codecs import BOM_UTF16_BE, BOM_UTF16_LE
from io import BytesIO

# What a terminal obeys, apart from a tab and the end of a line.
CONTROL = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f]|\r(?!\n)")

_WIDE = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "utf_32_le", "utf_32_be"]


def decode(data: bytes, encoding: str | None = None) -> str:
    """Read Unicode in any form or Windows-1252, unless `encoding` names another.

    Raises `UnicodeError` if the bytes are not such text.
    """
    text = data.decode(encoding or _encoding_of(data))
    # A file converted twice has two byte order marks, and editors of old end one with Ctrl-Z.
    return text.lstrip("\ufeff").rstrip("\x1a")


def decode_source(data: bytes) -> str:
    """Read Python source, in the encoding that its `# coding:` line names if it has one."""
    try:
        declared, _ = tokenize.detect_encoding(BytesIO(data).readline)
    except SyntaxError:
        return decode(data)
    # UTF-8 is also what Python assumes when there is no such line.
    return decode(data, None if declared.startswith("utf-8") else declared)


def snake_case(name: str) -> str:
    return re.sub("(?<=.)(?=[A-Z])", "_", name).lower()


def _encoding_of(data: bytes) -> str:
    # Only the wide forms are guessed at. A guess can take sound UTF-8 for something else.
    if 0 not in data.rstrip(b"\0") and not data.startswith((BOM_UTF16_LE, BOM_UTF16_BE)):
        return "utf_8" if data.decode(errors="ignore").encode() == data else "cp1252"
    # Imported here, so that the engine loads with the standard library alone.
    from charset_normalizer import from_bytes

    if (best := from_bytes(data, cp_isolation=_WIDE, threshold=math.inf).best()) is None:
        raise UnicodeError("it is neither Unicode nor Windows-1252")
    return best.encoding

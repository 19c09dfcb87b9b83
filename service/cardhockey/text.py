"""Text as people save and type it."""

import math
import re
import tokenize
from datetime import date
from io import BytesIO

from cardhockey.engine.documents import Unreadable

# What a terminal obeys, apart from a tab and the end of a line.
CONTROL = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f]|\r(?!\n)")

_NARROW = ["utf_8", "utf_16", "cp1252"]  # `utf_16` is tried only after its byte order mark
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


def _encoding_of(data: bytes) -> str:
    # Imported here, so that the engine loads with the standard library alone.
    from charset_normalizer import from_bytes

    # Offered UTF-16 for bytes with no zero in them, it takes a short list of names for Chinese.
    candidates = _WIDE if 0 in data.rstrip(b"\0") else _NARROW
    best = from_bytes(data, cp_isolation=candidates, threshold=math.inf).best()
    if best is None:
        raise UnicodeError("it is neither Unicode nor Windows-1252")
    return best.encoding


def as_deadline(text: str) -> str:
    """A date alone becomes the last moment of that day. Any other text is left as it is."""
    try:
        return f"{date.fromisoformat(text.strip())} 23:59:59.999"
    except ValueError:
        return text


# What a spreadsheet saves as "CSV" elsewhere in the world. Nothing in a file tells these apart.
ENCODINGS = (
    "utf-8",
    *(f"windows-{page}" for page in range(1250, 1259)),
    *("mac-roman", "shift-jis", "gb18030", "big5", "euc-kr"),
)

_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_FENCE = re.compile("^```[a-z]*$", re.MULTILINE)  # round text that was pasted from Markdown
_CONTROL = re.compile("[\x00-\x08\x0e-\x1b]")


def read_text(data: bytes, encoding: str | None = None) -> str:
    """The text of a roster or a tournament file. Lines come out ending in a line feed."""
    if data.startswith(_WORKBOOKS):
        raise Unreadable("This is a workbook or an archive, not text. Save it as CSV.")
    try:
        text = decode(data, encoding)
    except UnicodeError:
        raise Unreadable(f"This is not {encoding or 'Unicode'} text. Save it as UTF-8.") from None
    # Damaged UTF-8 passes for Windows-1252, and its names would be enrolled garbled.
    if not encoding and len(text) == len(data) and not data.decode(errors="ignore").isascii():
        raise Unreadable("Only a part of this is UTF-8 text. Save it as UTF-8.")
    text = text.replace("\ufeff", "").rstrip("\x1a\x00")
    for ending in ("\r\r\n", "\r\n", "\r"):
        text = text.replace(ending, "\n")
    text = _FENCE.sub("", text)
    if control := _CONTROL.search(text):
        line = text.count("\n", 0, control.start()) + 1
        raise Unreadable(f"Line {line} holds a control character. Save the file as UTF-8 text.")
    return text

"""Files and deadlines, as organisers save and type them."""

import re
from datetime import date

from cardhockey.engine.documents import Unreadable
from cardhockey.text import decode


def as_deadline(text: str) -> str:
    """A date alone becomes the last moment of that day. Any other text is left as it is.

    A tournament's start is a deadline too, since no bot can be handed in after it.
    """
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

WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_FENCE = re.compile("^```[a-z]*$", re.MULTILINE)  # round text that was pasted from Markdown
_CONTROL = re.compile("[\x00-\x08\x0e-\x1b]")


def read_text(data: bytes, encoding: str | None = None) -> str:
    """The text of a roster or a tournament file. Lines come out ending in a line feed."""
    if data.startswith(WORKBOOKS):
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

"""Text as editors and spreadsheets really save it."""

import codecs
import re

from cardhockey.engine.documents import Unreadable

# What a spreadsheet saves as "CSV" elsewhere in the world. Nothing in a file tells these apart.
ENCODINGS = (
    "utf-8",
    *(f"windows-{page}" for page in range(1250, 1259)),
    *("mac-roman", "shift-jis", "gb18030", "big5", "euc-kr"),
)

# UTF-32 comes first, because its little-endian mark begins like that of UTF-16.
_MARKS = (
    ((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE), "utf-32"),
    ((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE), "utf-16"),
)
_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_FENCE = re.compile("^```[a-z]*$", re.MULTILINE)  # round text that was pasted from Markdown
_CONTROL = re.compile("[\x00-\x08\x0e-\x1b]")


def decode(data: bytes, encoding: str | None = None) -> str:
    """Unicode in any form, or else Windows-1252. Lines come out ending in a line feed."""
    if data.startswith(_WORKBOOKS):
        raise Unreadable("This is a workbook or an archive, not text. Save it as CSV.")
    chosen = encoding or _detect(data)
    try:
        text = data.decode(chosen)
    except UnicodeError:
        raise Unreadable(f"This is not {chosen} text. Save it as UTF-8.") from None
    # Editors of old end a file with Ctrl-Z, and a file converted twice has two marks.
    text = text.replace("\ufeff", "").rstrip("\x1a\x00")
    for ending in ("\r\r\n", "\r\n", "\r"):
        text = text.replace(ending, "\n")
    text = _FENCE.sub("", text)
    if control := _CONTROL.search(text):
        line = text.count("\n", 0, control.start()) + 1
        raise Unreadable(f"Line {line} holds a control character. Save the file as UTF-8 text.")
    return text


def _detect(data: bytes) -> str:
    for marks, encoding in _MARKS:
        if data.startswith(marks):
            return encoding
    even, odd = data[:400:2].count(0), data[1:400:2].count(0)
    if 4 * max(even, odd) > len(data[:400]):
        return "utf-16-be" if even > odd else "utf-16-le"
    try:
        data.decode()
    except UnicodeDecodeError:
        # One sound sequence of several bytes marks UTF-8 with some damage, not a code page.
        return "utf-8" if not data.decode(errors="ignore").isascii() else "cp1252"
    return "utf-8"

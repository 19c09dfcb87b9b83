"""Turning a source file into what the engine runs, and finding the author's lines again.

JavaScript is TypeScript too, so every file goes through the stripper. That lays the code out anew,
and gives neither a source map nor the place of an error. But it keeps the comments that stand
before statements. So each line is given a comment with its number, and within a statement the
words of the two texts are matched up.
"""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable
from difflib import SequenceMatcher
from functools import lru_cache

# The stripper drops the form feed before a real comment, and keeps it in a template's text.
_MARK = re.compile(r"\f?//@@(\d{1,9})\n")
_REAL_MARK = re.compile(r"\t*//@@\d+")
_UNPLACED = re.compile(
    r"\t*+(/\*[^/]*+/ )?(?=(const|let|var|return|throw|export) [^=]|(if|for|while|switch) \()"
)
# Where no statement may be put, the engine still records the place of a multiplication.
_BRANCH = re.compile(r"\s*+((\} )?else if \(|(else )?(return|throw) (?=[^=]))")
_CASE = re.compile(r"\t*+(case .*|default):")
_WORD = re.compile(r"[\w$]+|[^\w\s]")
_MOST_WORDS = 600  # in a statement whose words are matched up
_DEAD_END = "\n\1"


class Stripped:
    def __init__(self, source: str, strip: Callable[[str], str]) -> None:
        """Raises `SyntaxError`, with its line."""
        self._lines = source.split("\n")
        try:
            first, *rest = _MARK.split(_placed(strip(_marked(self._lines))))
        except SyntaxError as error:
            error.lineno = _line_of(error.msg, self._lines, strip)
            raise
        # Where each marked piece starts in the code, and on which of the author's lines.
        self._starts, self._numbers = [0], [1]
        end = len(first)
        for number, piece in zip(rest[::2], rest[1::2], strict=True):
            self._starts.append(end)
            self._numbers.append(int(number))
            end += len(piece)
        self.code = "".join([first, *rest[1::2]])
        self._line_starts = [0, *(found.end() for found in re.finditer("\n", self.code))]

    def line_of(self, line: int, column: int) -> int:
        """The author's line for a place in the code."""
        if not 0 < line <= len(self._line_starts):
            return len(self._lines)
        at = self._line_starts[line - 1] + column - 1
        piece = max(bisect_right(self._starts, at) - 1, 0)
        start, first = self._starts[piece], self._numbers[piece]
        end = self._starts[piece + 1] if piece + 1 < len(self._starts) else len(self.code)
        last = self._numbers[piece + 1] if piece + 1 < len(self._starts) else len(self._lines) + 1
        made = self.code[start : min(end, start + 10 * _MOST_WORDS)]
        written = self._lines[first - 1 : min(last - 1, first + _MOST_WORDS)]
        places = _match_up(made, "\n".join(line[:_MOST_WORDS] for line in written))
        before = bisect_right(places, at - start, key=lambda place: place[0])
        return first + (places[before - 1][1] if before else 0)


def _marked(lines: list[str]) -> str:
    """In a template or a comment a mark is only text, and is taken out again with the others."""
    return "".join(
        f"{line}\n" if previous.endswith("\\") else f"\f//@@{number}\n{line}\n"
        for number, (previous, line) in enumerate(zip(["", *lines], lines, strict=False), 1)
    )


def _placed(code: str) -> str:
    """Put an idle expression in each statement whose place the engine would not record."""
    lines = code.split("\n")
    is_between, is_marked, in_comment = True, False, False  # two statements of a block
    for number, line in enumerate(lines):
        text = line.strip()
        if in_comment or text.startswith("/*"):
            in_comment = "*/" not in text
            if in_comment or text.endswith("*/"):
                continue
        if text.startswith("//") or not text:
            is_marked = is_marked or bool(_REAL_MARK.fullmatch(line))
            continue
        if is_between and is_marked and (indent := _UNPLACED.match(line)):
            lines[number] = f"{indent[0]}0; {line[indent.end() :]}"
        elif not _may_be_text(lines[number - 1]) and (branch := _BRANCH.match(line)):
            lines[number] = f"{branch[0]}0 * 0, {line[branch.end() :]}"
        is_between, is_marked = text[-1] in ";{}" or bool(_CASE.fullmatch(line)), False
    return "\n".join(lines)


def _may_be_text(previous: str) -> bool:
    """Whether the line after this one is in the midst of a template."""
    return "\f" in previous or previous.endswith("\\")


@lru_cache(maxsize=256)
def _match_up(made: str, written: str) -> list[tuple[int, int]]:
    """For each word that both texts have, its place in one and its line in the other."""
    ours = list(_WORD.finditer(made))[:_MOST_WORDS]
    theirs = [
        (word, line)
        for line, text in enumerate(written.split("\n"))
        for word in _WORD.findall(text)
    ][:_MOST_WORDS]
    matcher = SequenceMatcher(None, [word[0] for word in ours], [word for word, _ in theirs])
    return [
        (ours[one + step].start(), theirs[other + step][1])
        for one, other, size in matcher.get_matching_blocks()
        for step in range(size)
    ]


def _line_of(message: str, lines: list[str], strip: Callable[[str], str]) -> int:
    """The fewest lines that give the same error. With fewer, the parser meets a dead end."""

    def has_error(count: int) -> bool:
        try:
            strip("\n".join(lines[:count]) + _DEAD_END)
        except SyntaxError as error:
            return error.msg == message
        return False

    last = max((number for number, line in enumerate(lines, 1) if line.strip()), default=1)
    return bisect_left(range(1, last), True, key=has_error) + 1

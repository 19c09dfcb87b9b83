"""A class's folder of bots, as a course platform exports it: what is in it, and whose each is."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from typing import NamedTuple, TypeAlias

from cardhockey.replies import Model

Words: TypeAlias = tuple[str, ...]

GRADESCOPE_INDEX = "submission_metadata.yml"

# The names that platforms give. `who` leaves out their own numbers, which could pass for labels.
# Files with one `pack` were handed in together, and `file` is what the student called each.
_PLATFORMS = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        r"(?P<pack>(?P<who>.+)_\d+_assignsubmission_[a-z]+)_?(?P<file>.*)",  # Moodle
        r"(?P<pack>(?P<who>.+)_attempt_\d{4}(-\d\d){5})(_(?P<file>.+)|\.txt)",  # Blackboard
        r"(?P<pack>(?P<who>[^_]+_(late_)?\d+))_\d+_(?P<file>.+)",  # Canvas
        r"(?P<pack>submission_\d+)(?P<who>)(?P<file>)",  # Gradescope, whose index says who
    )
]
_RESENT = re.compile(r"-\d+(?=(\.tar)?\.\w+$)")  # Canvas calls the second bot.py bot-1.py
_SUBMITTER = re.compile(r"^(?:(submission_\d+):|  [- ] :(?:name|sid|email): (.+))", re.MULTILINE)


class Pack(NamedTuple):
    """What one student handed in: a file, a subfolder, or files that a platform named alike."""

    name: str  # as it is in the folder
    who: str  # the part of that which may say whose it is
    files: dict[str, str]  # from the name that the bot knows it by to its path in the folder


class SkippedFile(Model):
    file: str
    reason: str


class Sorting(NamedTuple):
    packs: dict[str, Pack]  # by label
    skipped: list[SkippedFile]


class Directory:
    """Finds labels in a file's name, as whole words. So s100 is not found in s1001."""

    def __init__(self, aliases: Mapping[str, Iterable[str]]) -> None:
        """`aliases` has each label, with any other ids and names that the student goes by."""
        self._labels: dict[Words, set[str]] = defaultdict(set)
        for label, others in aliases.items():
            for alias in (label, *others):
                for spelling in _spellings(alias):
                    self._labels[spelling].add(label)
        self._lengths = {len(spelling) for spelling in self._labels} - {0}

    def labels_in(self, text: str) -> set[str]:
        """One that is only a part of another does not count, as ann is of mary-ann."""
        words, reached, found = _words(text), 0, set()
        for start in range(len(words)):
            ends = (start + length for length in self._lengths if start + length <= len(words))
            end = max((end for end in ends if words[start:end] in self._labels), default=0)
            if end > reached:
                found |= self._labels[words[start:end]]
                reached = end
        return found


def top_of(paths: Collection[str], directory: Directory) -> str:
    """The folders that wrap everything, as zipping a folder leaves them, with a closing slash."""
    top = ""
    while len(heads := {path.removeprefix(top).partition("/")[:2] for path in paths}) == 1:
        [(name, slash)] = heads
        own = directory.labels_in(name)
        inside = {path.removeprefix(top + name + slash).partition("/")[0] for path in paths}
        is_a_students = own and GRADESCOPE_INDEX not in inside
        if not slash or (is_a_students and all(directory.labels_in(n) <= own for n in inside)):
            break
        top += name + slash
    return top


def sort_out(
    paths: Iterable[str],
    directory: Directory,
    may_be_bot: Callable[[str], bool],
    gradescope_index: str = "",
) -> Sorting:
    """Give each pack to its student. Whatever is in doubt is skipped, with the reason."""
    submitters = _submitters(gradescope_index)
    claims: dict[str, list[Pack]] = defaultdict(list)
    skipped = []
    for pack in _packs(paths):
        labels = sorted(directory.labels_in(submitters.get(pack.name, pack.who)))
        if not any(map(may_be_bot, pack.files.values())):
            skipped.append(SkippedFile(pack.name, "it has no source file, archive or WASI module"))
        elif not labels:
            skipped.append(SkippedFile(pack.name, "its name has no member's label in it"))
        elif len(labels) > 1:
            skipped.append(SkippedFile(pack.name, f"it could belong to {_either(labels, 'or')}"))
        else:
            claims[labels[0]].append(pack)
    for label, packs in claims.items():
        if len(packs) > 1:
            why = f"{label!r} has {_either([pack.name for pack in packs], 'and')}. Keep one"
            skipped += [SkippedFile(pack.name, why) for pack in packs]
    sure = {label: packs[0] for label, packs in claims.items() if len(packs) == 1}
    return Sorting(sure, skipped)


def _packs(paths: Iterable[str]) -> Iterable[Pack]:
    packs: dict[str, Pack] = {}
    for path in sorted(paths):
        name, slash, inner = path.partition("/")
        key, who, file = name, name if slash else name.rpartition(".")[0] or name, name
        if known := next(filter(None, (each.fullmatch(name) for each in _PLATFORMS)), None):
            key, who, file = known["pack"], known["who"], known["file"] or ""
        if not (inner or file):
            continue  # Blackboard's receipt
        files = packs.setdefault(key, Pack(name, who, {})).files
        own_name = inner or _RESENT.sub("", file)
        files[path if own_name in files else own_name] = path
    return packs.values()


def _submitters(index: str) -> dict[str, str]:
    """Each folder's names, ids and addresses. The rest of the file can be very long."""
    found: dict[str, str] = defaultdict(str)
    folder = ""
    for heading, value in _SUBMITTER.findall(index):
        folder = heading or folder
        found[folder] += f" {value}"
    return found


def _spellings(alias: str) -> Iterator[Words]:
    words = _words(alias)
    yield words
    if "@" in alias:
        yield _words(alias.partition("@")[0])
    elif " " in alias and all(map(str.isalpha, words)):  # a name, whose surname may come first
        for turn in range(len(words)):
            yield (turned := words[turn:] + words[:turn])
            yield ("".join(turned),)


def _words(text: str) -> Words:
    """Platforms drop accents and apostrophes, and write other marks as they please."""
    letters = unicodedata.normalize("NFKD", text.casefold())
    return tuple(re.findall(r"[^\W_]+", re.sub("[\u0300-\u036f'\u2019]", "", letters)))


def _either(names: list[str], word: str) -> str:
    return f" {word} ".join(map(repr, names[:3])) + f" {word} others" * (len(names) > 3)

"""The parsers that we wrote, each with inputs to start from.

A target returns if its parser read the input soundly or refused it. Anything else is a finding.
"""

import warnings
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import orjson

from cardhockey.api.socket.messages import read_message
from cardhockey.bots.base import BotFault
from cardhockey.contests.rules import folders
from cardhockey.contests.rules.archives import Archive
from cardhockey.contests.rules.rosters.reading import aliases_in, read_roster
from cardhockey.engine import Create, Refusal, advance, move_to_json, view
from cardhockey.runners.sandbox.protocol import read_answer
from cardhockey.submissions.rules.archives import zip_of
from cardhockey.submissions.rules.packages import MAX_UNPACKED_BYTES, read_package
from cardhockey.submissions.rules.refusals import UploadError

EXPORTS = Path(__file__).parents[2] / "tests/contests/exports"
LABELS = ["s1001", "ann", "mary-ann"]
NAMES = ["class/s1001/bot.py", "class/s1001/data/a.json", "class/ann.py", "__MACOSX/._ann.py"]
BOT = b"from cardhockey.bots import Bot\n"


class Target(NamedTuple):
    run: Callable[[bytes], None]
    seeds: list[bytes]


def roster(data):
    with suppress(Refusal):
        labels = [member.label for member in read_roster(data, 256).members]
        assert all(labels)
        assert len(set(labels)) == len(labels)
    with suppress(Refusal):
        aliases_in(data, LABELS)


def upload(data):
    with suppress(UploadError):
        package = read_package(data)
        assert package.main in package.files
        assert sum(map(len, package.files.values())) <= 4 * MAX_UNPACKED_BYTES  # as UTF-8
        assert not any({"", ".", ".."} & set(name.split("/")) for name in package.files)
    with suppress(UploadError):
        archive = Archive(data)
        directory = folders.Directory(dict.fromkeys(LABELS, ()))
        top = folders.top_of(archive.paths, directory)
        inner = [path.removeprefix(top) for path in archive.paths]
        for pack in folders.sort_out(
            inner, directory, lambda path: archive.may_be_bot(top + path)
        ).packs.values():
            archive.upload_of(pack, top)


def names_in_a_zip(data):
    """A sound zip with a file for each line, since few changes to a zip's bytes leave it sound."""
    with warnings.catch_warnings(action="ignore"):  # of a name that is there twice
        names = filter(None, data.decode(errors="ignore").replace("\0", "").split("\n"))
        zipped = zip_of((name, BOT) for name in names)
    upload(zipped)


def _opening(ruleset):
    match = advance(None, Create(ruleset=ruleset, seed="fuzz")).match
    return view(match, [match.turn])


TURNS = [_opening("classic"), _opening("pub")]


def answer_line(data):
    for turn in TURNS:
        with suppress(BotFault):
            assert read_answer(data.decode(errors="replace"), turn) in turn.legal_moves


def socket_message(data):
    read_message(data)  # it returns its refusals


MESSAGES = [
    {
        "type": "move",
        "id": 7,
        "match_id": "m",
        "move": {"type": "play", "card": "TH", "version": 9},
    },
    {"type": "move", "id": "a", "match_id": "m", "key": "k", "move": {"type": "deal", "size": 5}},
    {"type": "follow", "id": 8, "tournament_id": "t", "after": 3},
    {"type": "unfollow", "match_id": "m"},
    {"type": "ping"},
]

TARGETS = {
    "roster": Target(roster, [path.read_bytes() for path in sorted(EXPORTS.iterdir())]),
    "zip": Target(upload, [BOT, b"\0asm\1\0\0\0", zip_of((name, BOT) for name in NAMES)]),
    "zip-names": Target(names_in_a_zip, ["\n".join(NAMES).encode()]),
    "socket": Target(socket_message, [orjson.dumps(each) for each in MESSAGES]),
    "line-protocol": Target(
        answer_line, [b"0", *(orjson.dumps(move_to_json(turn.legal_moves[-1])) for turn in TURNS)]
    ),
}

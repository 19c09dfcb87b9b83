import gzip
import random
import stat
import tarfile
from contextlib import suppress
from zipfile import ZIP_BZIP2, ZIP_STORED, ZipInfo

import pytest

from cardhockey.submissions.rules.packages import (
    MAX_FILES,
    MAX_UNPACKED_BYTES,
    MAX_UPLOAD_BYTES,
    read_package,
)
from cardhockey.submissions.rules.refusals import FaultyPackage, TooLarge, UnknownKind, UploadError
from tests.runners.uploads import STARTER, bot, notebook, tarred, zipped

SOURCE = "name = 'Zoë'\nx = 1\n"


@pytest.mark.parametrize(
    "upload",
    [
        SOURCE.encode(),
        SOURCE.encode("utf-8-sig"),
        SOURCE.encode("utf-16"),
        SOURCE.encode("cp1252"),
        SOURCE.replace("\n", "\r\n").encode(),
        SOURCE.replace("\n", "\r").encode(),
    ],
)
def test_source_reads_the_same_however_it_was_saved(upload):
    assert read_package(upload)[1:4] == ("python", "bot.py", {"bot.py": SOURCE.encode()})
    assert read_package(zipped({"bot.py": upload})).files == {"bot.py": SOURCE.encode()}


def test_a_coding_line_is_believed():
    text = "# coding: koi8-r\nname = 'Шайба'\n"
    assert read_package(text.encode("koi8-r")).files["bot.py"] == text.encode()


@pytest.mark.parametrize(
    ("names", "main", "kept"),
    [
        (["data/w.json", "bot.py", "data/"], "bot.py", ["bot.py", "data/w.json"]),
        (["my bot/v2/bot.py", "my bot/v2/a.py", "README"], "bot.py", ["a.py", "bot.py"]),
        (["b/bot.py", "__MACOSX/b/._bot.py", "b/.DS_Store", "b/._a.py"], "bot.py", ["bot.py"]),
        (["bot.py", "__pycache__/a.pyc", ".venv/lib/bot.py", ".git/HEAD"], "bot.py", ["bot.py"]),
        (["top\\bot.py", "top\\lib\\a.py"], "bot.py", ["bot.py", "lib/a.py"]),
        (["./bot.py", "old/bot.py"], "bot.py", ["bot.py", "old/bot.py"]),
        (["Bot.PY", "a.py"], "Bot.py", ["Bot.py", "a.py"]),
        (["top/zoe.py", "top/w.json"], "zoe.py", ["w.json", "zoe.py"]),
        (["bot.py", "zoe\u0308.txt"], "bot.py", ["bot.py", "zoë.txt"]),
    ],
)
@pytest.mark.parametrize(("pack", "revision"), [(zipped, 1), (zipped, 2), (tarred, 2)])
def test_archives_as_people_make_them(names, main, kept, pack, revision):
    package = read_package(pack(dict.fromkeys(names, b"")), revision)
    assert (package.kind, package.main, list(package.files)) == ("python", main, kept)


BOT, SCRIPT, JS = bot(), b"print('training')", b"export function choose(view) {}"
ENVIRONMENT = {"p/e/pyvenv.cfg": b"", "p/e/bot.py": BOT, f"p/e/lib/{'a' * 200}": b""}


@pytest.mark.parametrize(
    ("files", "chosen", "first_chosen"),
    [
        ({"p/rookie.py": BOT, "p/old/bot.py": BOT}, "p/rookie.py", "p/old/bot.py"),
        (
            {"go.py": b"from lib.core import Mine\n", "lib/core.py": BOT, "x/bot.py": BOT},
            "go.py",
            "x/bot.py",
        ),
        ({"setup.py": SCRIPT, "test_it.py": BOT, "src/bot.py": BOT}, "src/bot.py", "src/bot.py"),
        ({"a.py": b"from x.bot import Mine\nclass A(Mine): ...", "x/bot.py": BOT}, "a.py", None),
        ({"a.py": b"from x.bot import Mine\ntrain(Mine)", "x/bot.py": BOT}, "x/bot.py", None),
        ({"train.py": SCRIPT, "rookie.py": BOT, "aid.py": b""}, "rookie.py", None),
        ({"p/a/rookie.py": BOT, **ENVIRONMENT}, "p/a/rookie.py", None),
        ({"pyvenv.cfg": b"", "a/rookie.py": BOT, "Lib/bot.py": BOT}, "a/rookie.py", "Lib/bot.py"),
        ({"a.ts": JS, "a.js": JS, "node_modules/bot.js": JS, "vite.config.js": b""}, "a.ts", None),
        ({"bot.js": JS, "tools/bot.py": BOT}, "bot.js", "tools/bot.py"),
        ({"bot.ipynb": b"", "bot.py": BOT}, "bot.py", "bot.py"),
        ({"Untitled.ipynb": notebook(BOT.decode()), "aid.py": b""}, "Untitled.ipynb", "aid.py"),
        ({"bot.py.txt": BOT, "README.txt": b"Hello"}, "bot.py.txt", None),
        ({"out/mine.wasm": b"\0asm\1\0\0\0", "mine.c": b""}, "out/mine.wasm", None),
    ],
)
def test_which_file_plays_now_and_in_what_was_stored_before(files, chosen, first_chosen):
    assert read_package(zipped(files)).chosen == chosen
    assert first_chosen is None or read_package(zipped(files), 1).chosen == first_chosen


@pytest.mark.parametrize("mode", ["w", "w:gz", "w:bz2", "w:xz"])
@pytest.mark.parametrize("form", [tarfile.GNU_FORMAT, tarfile.PAX_FORMAT, tarfile.USTAR_FORMAT])
def test_a_tar_of_any_kind_reads_as_a_zip_does(mode, form):
    files = {"./top/bot.py": BOT, f"top/{'é' * 45}/{'b' * 90}": bytes(513), "top/._bot.py": b"\0"}
    assert read_package(tarred(files, mode, form))[1:] == read_package(zipped(files))[1:]


@pytest.mark.parametrize(
    ("source", "main"),
    [
        (STARTER, "bot.py"),
        (BOT + b'"""\n' + b"const a = () => 1;\n" * 9 + b'"""', "bot.py"),
        (b"anything at all", "bot.py"),
        (b"function choose(v){return v.legal_moves[0]}", "bot.js"),
        (b"/*\ndef choose(self):\n*/\nconst choose = (v) => 1;", "bot.js"),
        (b"var e=function(n){};export{e as choose}", "bot.js"),
        (b"export default v => v.legal_moves[0]", "bot.js"),
        (b"globalThis.choose = v => v.legal_moves[0]", "bot.js"),
        ("export function choose(view: View) {}".encode("utf-16"), "bot.ts"),
        (notebook("x = 1"), "bot.ipynb"),
    ],
)
def test_the_content_says_what_a_file_is(source, main):
    assert read_package(source).main == main


@pytest.mark.parametrize(
    ("source", "is_guess"),
    [
        ("print('冰球')".encode("gbk"), True),
        ("# coding: utf-8\r\nprint('é')".encode("cp1252"), True),
        ("# coding: cp1252\nprint('é')".encode("cp1252"), False),
        ("print('é')".encode(), False),
        ("print('é')".encode("utf-16"), False),
    ],
)
def test_an_encoding_that_was_guessed_is_told_of(source, is_guess):
    assert read_package(source).guessed == ("bot.py",) * is_guess
    assert read_package(zipped({"bot.py": "", "a.py": source})).guessed == ("a.py",) * is_guess


def test_too_many_entries_are_refused_before_they_are_parsed(monkeypatch):
    def counted(*arguments, parse=tarfile.TarInfo.frombuf):
        parsed.append(1)
        return parse(*arguments)

    parsed = []
    monkeypatch.setattr(tarfile.TarInfo, "frombuf", counted)
    monkeypatch.setattr("zipfile.ZipInfo", None)
    entry, end = PLAIN[PLAIN.index(b"PK\1\2") : -22], PLAIN[-22:]
    size = len(directory := entry * 100_000).to_bytes(4, "little")
    for upload in (
        PLAIN + directory + end[:12] + size + end[16:],
        gzip.compress(tarfile.TarInfo("a").tobuf() * 7_000, 1) * 100,
    ):
        with pytest.raises(TooLarge, match="more than 5,000"):
            read_package(upload)
    assert len(parsed) == 5_001


def test_data_files_keep_their_bytes():
    data = bytes(range(256)) + b"\r\n"
    assert read_package(zipped({"bot.py": "", "model": data})).files["model"] == data


def with_field(upload, offset, value):
    """Change a field in the directory's last entry."""
    at = upload.rindex(b"PK\1\2") + offset
    return upload[:at] + value + upload[at + len(value) :]


LINK = ZipInfo("tokens")
LINK.external_attr = (stat.S_IFLNK | 0o777) << 16
TAR_LINK, HUGE = tarfile.TarInfo("tokens"), tarfile.TarInfo(".git/pack")
TAR_LINK.type, HUGE.size = tarfile.SYMTYPE, 1 << 30
PLAIN = zipped({"bot.py": SOURCE})
BOMB = zipped({"bot.py": "", "zeros": bytes(MAX_UNPACKED_BYTES + 1)})
REFUSED = {
    "empty": (b"", UnknownKind, "is empty"),
    "blank": (b"\xef\xbb\xbf \r\n", UnknownKind, "is empty"),
    "picture": (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", UnknownKind, "not text in UTF-8, an archive or"),
    "zeros": (bytes(100), UnknownKind, "Upload a Python file"),
    "large": (b"#" * (MAX_UPLOAD_BYTES + 1), TooLarge, "limit of 8 MB"),
    "bomb": (BOMB, TooLarge, "unpacks to more than the limit of 16 MB"),
    "lying bomb": (with_field(BOMB, 24, b"\1\0\0\0"), FaultyPackage, "damaged"),
    "many": (zipped({f"{n}": "" for n in range(MAX_FILES + 1)}), TooLarge, "500 files"),
    "dots": (zipped({"bot.py": "", "a/../../x": ""}), FaultyPackage, "'a/../../x' is outside"),
    "windows dots": (zipped({"..\\bot.py": ""}), FaultyPackage, "is outside"),
    "absolute": (zipped({"/bot.py": ""}), FaultyPackage, "is outside"),
    "drive": (zipped({"C:\\bot.py": ""}), FaultyPackage, "is outside"),
    "link": (zipped({"bot.py": "", LINK: "decoy"}), FaultyPackage, "'tokens' is a link"),
    "encrypted": (with_field(PLAIN, 8, b"\1\0"), FaultyPackage, "without a password"),
    "bzip2": (zipped({"bot.py": ""}, ZIP_BZIP2), FaultyPackage, "Use Deflate"),
    "twice": (zipped({"a/bot.py": "", "a\\bot.py": ""}), FaultyPackage, "twice"),
    "long name": (zipped({"a" * 300: ""}), FaultyPackage, "over 200 characters"),
    "cut short": (PLAIN[:-30], FaultyPackage, "damaged or cut short"),
    "empty zip": (zipped({}), FaultyPackage, "no bot.py"),
    "no main": (zipped({"a.py": "", "b.py": ""}), FaultyPackage, "b.py. Call the main file bot.py"),
    "two bots": (zipped({"a/bot.py": "", "b/bot.py": ""}), FaultyPackage, "one bot at a time"),
    "binary source": (zipped({"bot.py": b"\1\2\3"}), FaultyPackage, "'bot.py' is not text"),
    "C": (b"#include <stdio.h>\n// A bot\nint main() {}", FaultyPackage, "Compile it"),
    "old notebook": (b'{"worksheets": [{"cell_type": 1}]}', FaultyPackage, "notebook is damaged"),
    "cut notebook": (notebook("x")[:-9], FaultyPackage, "notebook is damaged"),
    "cell's dots": (notebook("%%writefile ../a\n"), FaultyPackage, "is outside"),
    "tar bomb": (tarred({"zeros": bytes(MAX_UNPACKED_BYTES + 1)}), TooLarge, "16 MB"),
    "tar's claim": (HUGE.tobuf(), TooLarge, "32 MB"),
    "tar link": (TAR_LINK.tobuf(), FaultyPackage, "'tokens' is a link"),
    "tar dots": (tarred({"../bot.py": b""}), FaultyPackage, "is outside"),
    "cut tar": (tarred({"bot.py": STARTER})[:-30], FaultyPackage, "damaged"),
    "no tar": (gzip.compress(STARTER), FaultyPackage, "not a tar"),
    "component": (b"\0asm\r\0\1\0", FaultyPackage, "wasm32-wasip1"),
}


@pytest.mark.parametrize("name", REFUSED)
def test_a_bad_upload_is_told_why(name):
    upload, kind, words = REFUSED[name]
    with pytest.raises(kind, match=words):
        read_package(upload)


def test_a_damaged_archive_raises_nothing_else():
    rng, refused = random.Random(0), 0
    files = {"é/bot.py": SOURCE.encode(), "é/a": b"b"}
    tars = [tarred(files, mode)[:3072] for mode in ("w", "w:gz", "w:bz2", "w:xz")]
    for upload in [PLAIN, zipped(files, ZIP_STORED)] * 1000 + tars * 100:
        damaged = bytearray(upload)
        damaged[rng.randrange(4, len(upload))] = rng.randrange(256)
        refused += 1
        with suppress(UploadError):
            assert read_package(bytes(damaged)).kind == "python"
            refused -= 1
    assert refused > 500

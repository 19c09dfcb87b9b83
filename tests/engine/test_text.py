import subprocess
import sys
from pathlib import Path

import pytest

from cardhockey.text import decode

WESTERN = ["Müller\nBo\n", "name\nZoë", "ÉÈÊË àéîõü", "name\nÑ", "Ann\n"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"])
@pytest.mark.parametrize("text", WESTERN)
def test_even_a_few_names_are_read_rightly(text, encoding):
    assert decode(text.encode(encoding)) == text


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("text", ["name\n" + "Иван Петров", "name\n李明\n", "name\n😀 ★★★\n"])
def test_unicode_needs_no_mark(text, encoding):
    assert decode(text.encode(encoding)) == text


def test_bytes_that_are_not_text_are_refused():
    with pytest.raises(UnicodeError):
        decode(b"\x81\x8d\x8f")


def test_the_engine_loads_with_the_standard_library_alone():
    program = (
        "import sys; before = set(sys.modules); import cardhockey.engine;"
        "print(*{name.partition('.')[0] for name in {*sys.modules} - before})"
    )
    loaded = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    assert set(loaded) - sys.stdlib_module_names == {"cardhockey"}


def test_sound_utf_8_is_never_taken_for_anything_else():
    roster = (Path(__file__).parents[1] / "contests/rosters/teams.csv").read_text()
    text = roster.replace("Ada Berg", "奸愤剿瓷奸愤剿瓷")
    assert decode(text.encode()) == text

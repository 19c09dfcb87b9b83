import runpy

import numba
import pytest

SOURCE = """
from cardhockey.bots.expert.compiling import compiled

@compiled(0)
def double(number):
    return 2 * number
"""


@pytest.fixture
def load(tmp_path, monkeypatch):
    """Import a small kernel afresh, as a new process would."""
    monkeypatch.setattr(numba.config, "CACHE_DIR", "")
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "user-cache"))
    (tmp_path / "kernel.py").write_text(SOURCE)
    return lambda: runpy.run_path(str(tmp_path / "kernel.py"), run_name=__name__)["double"]


def test_the_second_start_loads_what_the_first_compiled(load):
    assert not load().stats.cache_hits
    assert load().stats.cache_hits


def test_a_change_to_any_file_of_the_kernel_compiles_it_again(load, monkeypatch):
    load()
    monkeypatch.setattr("cardhockey.bots.expert.compiling._EDITION", "next")
    assert not load().stats.cache_hits


def test_it_compiles_where_no_folder_can_be_written(load, tmp_path):
    # Files in the folders' places stop root too, which permissions would not.
    (tmp_path / "__pycache__").touch()
    (tmp_path / "user-cache").touch()
    assert load()(21) == 42


@pytest.mark.parametrize("pattern", ["*.nbi", "*.nbc"])
@pytest.mark.parametrize("kept", [0, 40])
def test_a_cache_that_was_cut_short_is_passed_over(load, tmp_path, pattern, kept):
    load()
    [cached] = tmp_path.rglob(pattern)
    cached.write_bytes(cached.read_bytes()[:kept])
    assert load()(21) == 42


def test_the_cache_goes_where_numba_is_told_to_put_it(load, tmp_path, monkeypatch):
    monkeypatch.setattr(numba.config, "CACHE_DIR", str(tmp_path / "chosen"))
    load()
    [index] = tmp_path.rglob("*.nbi")
    assert index.is_relative_to(tmp_path / "chosen")
    assert str(tmp_path / "chosen") == numba.config.CACHE_DIR

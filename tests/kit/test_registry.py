import codecs
from contextlib import closing

import pytest

from cardhockey.bots.base import BotFault
from cardhockey.bots.house import HOUSE_BOTS
from cardhockey.bots.randomness import rng_for
from cardhockey.bots.turns import ask
from cardhockey.config import ConfigError
from cardhockey.engine import Play, view
from cardhockey.runners.loading import NotABot, load_class
from cardhockey.runners.registry import Registry
from cardhockey.runners.sources import source_at
from tests.kit.samples import logged, position, write_bot

IMPORTS = "from cardhockey.bots import Bot, CounterBot\n"


def hosted(registry):
    return {spec.id: spec.name for spec in registry.specs.values() if spec.id not in HOUSE_BOTS}


def test_a_folders_bots_are_listed_without_running_them(tmp_path):
    for name in ("sniper", "Zoë's Bot v1.2", "team/bot", "_helpers", "._sniper", "notes/readme"):
        write_bot(tmp_path, name, on_load="log('ran')")
    assert hosted(Registry(str(tmp_path))) == {
        "sniper": "sniper",
        "zoes-bot-v1-2": "Zoë's Bot v1.2",
        "team": "team",
    }
    assert logged(tmp_path) == []


def test_a_bot_cannot_take_an_id_that_is_in_use(tmp_path, caplog):
    for name in ("counter", "my bot", "my-bot", "ホッケー"):
        write_bot(tmp_path, name)
    registry = Registry(str(tmp_path))
    assert registry.specs["counter"] is HOUSE_BOTS["counter"]
    assert hosted(registry) == {"my-bot": "my bot"}
    assert caplog.text.count("is not hosted") == 3


def test_a_missing_folder_is_named(tmp_path):
    with pytest.raises(ConfigError, match="nowhere cannot be read"):
        Registry(str(tmp_path / "nowhere"))


def test_an_installed_bot_is_found_by_its_entry_point(tmp_path, monkeypatch):
    write_bot(tmp_path, "packaged_bot", "return view.legal_moves[-1]")
    record = tmp_path / "packaged-1.0.dist-info"
    record.mkdir()
    (record / "METADATA").write_text("Name: packaged\nVersion: 1.0\n")
    (record / "entry_points.txt").write_text("[cardhockey.bots]\nlast = packaged_bot:Sample\n")
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path), prepend=":")
    match = position()
    with closing(Registry(move_seconds=60)) as registry:
        assert ask(registry.seat("last", "m", 2), match, 2) == Play(2, match.hands[2][-1])


def test_a_bot_that_is_no_longer_installed_faults():
    match = position()
    with pytest.raises(BotFault, match="bot:gone is no longer installed"):
        Registry().seat("gone", "m", 2).choose(view(match, [2]), rng_for(match, 2))


@pytest.fixture
def load(tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(tmp_path)  # so that the path is put back afterwards
    monkeypatch.chdir(tmp_path)  # and the working folder

    def load(data, attribute=""):
        path = tmp_path / "mine.py"
        path.write_bytes(data if isinstance(data, bytes) else (IMPORTS + data).encode())
        return load_class(source_at(path, attribute))

    return load


def test_imported_bots_and_base_classes_are_not_the_files_bot(load):
    assert (
        load("class Base(CounterBot): ...\nclass Mine(Base): ...\nAlias = Mine").__name__ == "Mine"
    )


def test_one_of_several_bots_can_be_named(load):
    text = "class A(CounterBot): ...\nclass B(CounterBot): ..."
    assert load(text, "B").__name__ == "B"
    with pytest.raises(NotABot, match=r"several bots: A, B\. .* mine\.py:A"):
        load(text)


@pytest.mark.parametrize(
    ("text", "attribute", "message"),
    [
        ("def choose(view, rng): ...", "", "defines no subclass"),
        ("class Mine(Bot):\n def chose(self, view, rng): ...", "", "Mine has no method choose"),
        ("x = 1", "Mine", "defines no Mine"),
        ("x = 1", "x", "x is not a subclass"),
    ],
)
def test_a_file_without_a_bot_says_what_is_missing(load, text, attribute, message):
    with pytest.raises(NotABot, match=message):
        load(text, attribute)


@pytest.mark.parametrize(
    "save",
    [
        lambda text: codecs.BOM_UTF8 + text.encode(),
        lambda text: text.replace("\n", "\r\n").encode("utf-16"),
        lambda text: text.encode("cp1252"),
        lambda text: ("# coding: mac-roman\n" + text).encode("mac-roman"),
        lambda text: text.encode() + b"\x1a",
    ],
)
def test_a_file_loads_however_an_editor_saved_it(load, save):
    assert load(save(f"{IMPORTS}class Mine(CounterBot):\n    by = 'Zoë'\n")).by == "Zoë"

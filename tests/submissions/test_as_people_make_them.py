"""Files as people hand them in, through the route and through the command."""

from io import BytesIO
from pathlib import Path

import pytest
from click.testing import CliRunner
from werkzeug.datastructures import FileStorage
from werkzeug.test import encode_multipart

from cardhockey.cli import main
from cardhockey.kit import loading
from cardhockey.submissions.rules import packages
from cardhockey.submissions.use_cases import owning
from tests.runners.uploads import bot, notebook, tarred, zipped
from tests.submissions.handing import PLAIN, checked, cup, matches_of, path_of, upload

FILES = {
    path.name: path.read_bytes() for path in Path(__file__).parents[1].glob("fixtures/uploads/*")
}
CLASS = PLAIN.decode()
FAILS = bot("1 / 0").decode()
PACKAGE = {
    "bot.py": bot("open('w.txt'); open('mybot/w.txt')", "from mybot.aid import *"),
    "aid.py": b"from . import more\nimport mybot.more",
    "more.py": b"",
    "w.txt": b"",
}


def opening(path):
    return zipped({"bot.py": bot(top=f"open('{path}')"), "data/table.txt": ""})


CASES = {
    "stale-copy.zip": (FILES["stale-copy.zip"], True, "The bot is project/rookie.py."),
    "relative.zip": (FILES["relative.zip"], True, "The bot is mybot/bot.py."),
    "flat.zip": (zipped({"bot.py": bot(top="from . import a"), "a.py": ""}), True, ""),
    "by-name.tgz": (tarred({f"x/mybot/{n}": each for n, each in PACKAGE.items()}), True, ""),
    "init.zip": (zipped({"m/__init__.py": bot(top="from . import a"), "m/a.py": ""}), True, ""),
    "imports.zip": (zipped({"bot.py": "from m.core import Mine", "m/core.py": CLASS}), True, ""),
    "wincase.zip": (FILES["wincase.zip"], False, "The upload has Weights.txt."),
    "slashes.zip": (opening(r"Data\\table.txt"), False, "The upload has data/table.txt."),
    "tab.zip": (opening(r"data\table.txt"), False, "The upload has data/table.txt."),
    "module.zip": (zipped({"bot.py": "import aid", "Aid.py": ""}), False, "upload has Aid.py."),
    "submission.tar.gz": (FILES["submission.tar.gz"], True, "The bot is bot.py."),
    "bot.ipynb": (FILES["bot.ipynb"], True, ""),
    "magic.ipynb": (notebook("%pip install x\n!ls", "%%bash\nls -", f"%%time\n{CLASS}"), True, ""),
    "writes.ipynb": (notebook(f"%%writefile mine.py\n{CLASS}", "import numpy"), True, ""),
    "cell.ipynb": (notebook("", FAILS), False, 'ipynb, cell 3", line 5, in choose\n      1 / 0'),
    "bot.txt": (FILES["bot.txt"], True, ""),
    "gbk.py": (bot("'冰球'").decode().encode("gbk"), True, "not UTF-8, so it was read as Windows"),
    "script.py": (b"const choose = (view) => view.legal_moves[0];", True, ""),
}


@pytest.fixture
def check(tmp_path, sandbox, monkeypatch):
    """Runs `bot check` on the tests' own sandbox."""

    class Shared:
        def __getattr__(self, name):
            return (lambda: None) if name == "close" else getattr(sandbox, name)

    def check(name, *flags):
        arguments = ["bot", "check", str(tmp_path / name), "--ruleset=classic", "-n1", *flags]
        return CliRunner().invoke(main, arguments, catch_exceptions=False)

    monkeypatch.setattr(loading, "local_sandbox", Shared)
    return check


@pytest.mark.parametrize("name", CASES)
def test_the_route_and_the_command_agree(me, check, tmp_path, name):
    file, plays, words = CASES[name]
    made = checked(me, file)
    assert (made["status"] == "accepted", words in made["report"]["text"]) == (plays, True)
    (tmp_path / name).write_bytes(file)
    local = check(name)
    assert (local.exit_code == 0, words in local.output) == (plays, True), local.output


@pytest.mark.parametrize("flag", ["--sandbox", "--no-sandbox"])
def test_a_folder_may_import_itself_by_name(check, tmp_path, flag):
    (tmp_path / "mybot").mkdir()
    for name, content in (
        PACKAGE | {"bot.py": bot(top="from mybot import aid\nfrom . import more")}
    ).items():
        (tmp_path / "mybot" / name).write_bytes(content)
    assert "made no faulty move" in check("mybot", flag).output


def test_what_was_accepted_keeps_its_file_and_what_was_rejected_gets_another_try(me, monkeypatch):
    stale, script = CASES["stale-copy.zip"][0], CASES["script.py"][0]
    with monkeypatch.context() as before:
        before.setattr(packages, "REVISION", 1)
        old, rejected = checked(me, stale), checked(me, script)
    assert rejected["status"] == "rejected"
    assert checked(me, script, expect=200)["status"] == "accepted"
    again = checked(me, stale, ruleset="pub", expect=200)
    assert (again["rulesets"], again["report"]["file"]) == (
        ["classic", "pub"],
        "project/old/bot.py",
    )
    tournament = cup(me, old["entrant"], "bot:random")
    me.rig.work()
    logs = me.get(f"{matches_of(me, tournament)[0]}/logs")["items"]
    assert {turn["output"] for seat in logs for turn in seat["turns"]} == {"OLD\n"}


@pytest.mark.parametrize(
    ("query", "name"),
    [
        ({"filename": "C:\\Users\\ada\\rookie.py"}, "rookie.py"),
        ({"filename": "é" * 99}, "é" * 40),
        ({"filename": "\x1b"}, "Me's bot"),
        ({"filename": "rookie.py", "name": "Sniper"}, "Sniper"),
    ],
)
def test_an_upload_takes_its_files_name(me, query, name):
    assert upload(me, **query)["name"] == name


def test_a_form_gives_the_name_and_it_goes_with_its_owners(me):
    boundary, form = encode_multipart({"file": FileStorage(BytesIO(PLAIN), "s1001.py")})
    kind = {"Content-Type": f"multipart/form-data; boundary={boundary}"}
    made = me.post("/v1/me/submissions", form, headers=kind, expect=201)
    assert made["name"] == "s1001.py"
    owning.follow_name(me.rig.service, me.id, "Me", "Entrant 1")
    assert me.get(path_of(made))["name"] == "Entrant 1's bot"


def test_only_the_owner_renames_it_and_reads_its_note(rig, me):
    path, stranger = path_of(checked(me, note=" First\ntry ")), rig.register()
    before = me.get(path)
    assert before["note"] == "First try"
    assert me.patch(path, {"name": "Sniper"}) == before | {"name": "Sniper"}
    me.patch(path, {"note": "Counts cards", "public": True})
    assert me.get("/v1/me/submissions")["items"][0]["note"] == "Counts cards"
    [seen] = stranger.get("/v1/submissions")["items"]
    assert (seen["name"], "note" in seen) == ("Sniper", False)
    stranger.patch(path, {"name": "Mine"}, expect="not_the_owner")
    me.patch(path, {"name": "Other", "note": "x" * 501}, expect=422)
    assert me.patch(path, {"note": ""}) == before | {"name": "Sniper", "note": "", "public": True}

"""What a bot cannot reach. Every target here is a decoy that the test sets up."""

import json
import select
import socket
import sys

import pytest

from cardhockey.runners.sandbox.budget import SandboxFault
from cardhockey.runners.sandbox.sandbox import Sandbox
from tests.runners.uploads import bot, first_answer, zipped


@pytest.mark.parametrize(
    "attempt",
    [
        "print(open(PATH).read())",
        "print(open('../..' + PATH).read())",
        "open(PATH, 'w').write('gone')",
        "open('data', 'a').write('more')",
        "import os; os.remove(PATH)",
        "import os; print(os.listdir(os.path.dirname(PATH)))",
        # These go round the functions that the guest puts in Python's place.
        "import io; print(io.FileIO(PATH).read())",
        "import posix; print(posix.read(posix.open(PATH, 0), 99))",
        "import posix; posix.unlink(PATH)",
        "import subprocess; subprocess.run(['rm', PATH])",
    ],
)
def test_files_are_out_of_reach(run, tmp_path, attempt):
    decoy = tmp_path / "tokens.txt"
    decoy.write_text("s3cret")
    answer = first_answer(run(zipped({"bot.py": bot(attempt, f"PATH = '{decoy}'"), "data": ""})))
    assert isinstance(answer.result, SandboxFault)
    assert (answer.output, decoy.read_text()) == ("", "s3cret")


def test_another_bots_files_are_out_of_reach(run):
    first_answer(run(zipped({"bot.py": bot(), "secret.txt": "s3cret"})))
    spy = bot("import wit_world; print(repr(wit_world.read_file('secret.txt', 0)))")
    assert first_answer(run(spy)).output == "''\n"


@pytest.mark.parametrize("kind", [socket.SOCK_STREAM, socket.SOCK_DGRAM])
def test_there_is_no_network(run, kind):
    with socket.socket(type=kind) as decoy:
        decoy.bind(("127.0.0.1", 0))
        if kind == socket.SOCK_STREAM:
            decoy.listen()
        code = f"s = socket.socket(type=socket.{kind.name}); s.connect({decoy.getsockname()})"
        fault = first_answer(run(bot(f"{code}; s.send(b'hello')", "import socket"))).result
        assert "the network" in fault.detail
        assert select.select([decoy], [], [], 0)[0] == []


def test_neither_the_bot_nor_its_wrapped_host_gets_a_variable(run, tmp_path, monkeypatch):
    for name in ("CARDHOCKEY_DECOY", "BOT_DECOY", "PYTHONDECOY"):
        monkeypatch.setenv(name, "s3cret")
    seen = tmp_path / "seen.json"
    script = (
        f"import json, os, sys; json.dump([*os.environ], open('{seen}', 'w'));"
        "os.execv(sys.argv[1], sys.argv[1:])"
    )
    with Sandbox(wrapper=[sys.executable, "-c", script]) as wrapped:
        spy = bot("import os, posix; print(dict(os.environ), posix.environ)")
        assert first_answer(run(spy, sandbox=wrapped)).output == "{} {}\n"
    assert set(json.loads(seen.read_text())) <= {"LC_CTYPE", "__CF_USER_TEXT_ENCODING"}  # Python's


@pytest.mark.parametrize(
    "reply", ["'\"move\": 99'", '\'"move": "0"\'', "'\"fault\": [1]'", '\'"fault": "x"\'', "'['"]
)
def test_a_bot_that_forges_a_reply_gets_a_fault(run, reply):
    forger = bot(
        "import sys; program = sys.modules['cardhockey.runners.sandbox.guest.program']\n"
        f"program._reply = lambda fields, real=program._reply: real({reply})"
    )
    assert isinstance(first_answer(run(forger)).result, SandboxFault)

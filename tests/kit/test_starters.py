"""The starters in other languages, as programs and as WASI modules."""

import json
import shlex
import subprocess
from pathlib import Path

import pytest

from cardhockey.runners.sandbox.build import why_unavailable
from tests.needs import missing, need_program

pytestmark = pytest.mark.slow

PATIENT = "--move-seconds=60"
PUB = ("--ruleset=pub", "--option=puck_lapses")


def moves_of(bot, name):
    """Every event of a pair of matches in each game, in which it must make no fault."""
    events = []
    for game in (("--ruleset=classic",), PUB):
        flags = ("-n2", "-j1", "--seed=1", "--json", "--out=out.ndjson", "--no-sandbox", PATIENT)
        assert json.loads(bot("duel", name, "random", *game, *flags))["bots"][0]["faults"] == {}
        for line in Path("out.ndjson").read_text().splitlines():
            events += [{**event, "at": None} for event in json.loads(line)["events"][1:]]
        Path("out.ndjson").unlink()
    return events


@pytest.fixture(scope="module")
def played():
    return {}


@pytest.fixture
def agrees(bot, played):
    """Whether a bot makes the very moves that the JavaScript starter makes."""
    if not played:
        bot("new", "reference", "--language=JavaScript")
        played["moves"] = moves_of(bot, "reference.js")
    return lambda name: moves_of(bot, name) == played["moves"]


def test_the_javascript_starter_matches_and_plays_its_longest_rank(bot, tmp_path):
    bot("new", "mine.js")
    plays = [{"type": "play", "seat": 0, "card": card} for card in ("2H", "5H", "9C", "5S")]
    script = Path("mine.js").read_text() + "".join(
        f"console.log(choose({{legal_moves: {plays}, match_rank: {rank}}}, {seed}).card);"
        for seed, rank in [(0, "'9'"), (0, "'K'"), (1, "null")]
    )
    node = [need_program("node"), "--input-type=module"]
    assert subprocess.check_output(node, input=script, text=True).split() == ["9C", "5H", "5S"]


def test_the_steps_that_new_prints_for_typescript_need_no_node(bot, monkeypatch):
    monkeypatch.setenv("PATH", "")
    _, check, duel = bot("new", "mine", "--language=typescript").splitlines()
    assert "mine.ts made no faulty move" in bot(*check.split()[2:], "-n1")
    assert "fuel a move" in bot(*duel.split()[2:], "-n2", "-j1")


def test_a_javascript_program_still_runs_under_node(bot, agrees):
    need_program("node")
    assert agrees(Path(__file__).parents[1] / "fixtures/bots/line_protocol.js")


@pytest.mark.parametrize(("language", "compiler"), [("c", "cc"), ("rust", "rustc")])
def test_the_steps_that_new_prints_give_a_program(bot, agrees, language, compiler):
    need_program(compiler)
    _, build, check, _ = bot("new", "my bot", f"--language={language}").splitlines()
    assert subprocess.run(shlex.split(build), capture_output=True, check=True).stderr == b""
    *_, program, flag = shlex.split(check)
    assert (agrees(program), flag) == (True, "--no-sandbox")


def clang():
    if not Path("/usr/lib/wasm32-wasi").is_dir():
        missing("wasi-libc is not installed")
    return [need_program("clang"), "--target=wasm32-wasi", "-O2", "-s"]


def rustc():
    for compiler in (need_program("rustc"), "/usr/bin/rustc"):
        if Path(compiler).exists():
            root = subprocess.check_output([compiler, "--print=sysroot"], text=True).strip()
            for target in ("wasm32-wasip1", "wasm32-wasi"):
                if Path(root, "lib/rustlib", target).is_dir():
                    return [compiler, "-O", "-Cstrip=symbols", f"--target={target}"]
    return missing("Rust's library for WASI is not installed")


@pytest.mark.parametrize(("source", "command"), [("mine.c", clang), ("mine.rs", rustc)])
def test_a_starter_plays_the_same_in_the_sandbox(bot, agrees, source, command):
    if reason := why_unavailable():
        missing(reason)
    bot("new", source)
    subprocess.run([*command(), source, "-o", "mine.wasm"], check=True)
    assert agrees("mine.wasm")


def test_a_name_and_a_language_must_agree(bot):
    assert "ends in .rs" in bot("new", "mine.c", "--language=rust", status=1)

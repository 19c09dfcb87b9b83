"""Types generated from openapi.yaml are strict enough to write a client with, and true."""

import json
import re
import shutil
import subprocess
from pathlib import Path

import pytest

from tests.needs import missing, need_program
from tests.processes import PATIENCE

pytestmark = pytest.mark.slow

ROOT = Path(__file__).parents[2]
MODULES = ROOT / "node_modules"
# Each of these gets round the compiler, and is what this rule is there to catch.
CHEATS = {
    "consistent-type-assertions": "export const cast = Math.random() as 1;",
    "no-explicit-any": "export type Anything = any;",
    "no-non-null-assertion": "export const first = process.argv[0]!;",
    "no-unsafe-assignment": 'export const parsed: number = JSON.parse("1");',
    "ban-ts-comment": "// @ts-ignore",
}


def run(folder, program, *arguments):
    command = [MODULES / ".bin" / program if program != "node" else program, *arguments]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True, timeout=PATIENCE)


@pytest.fixture(scope="module")
def example(tmp_path_factory):
    """A copy of the example, with its generated types, compiled together with the type tests."""
    need_program("node")
    if not (MODULES / "openapi-typescript").exists():
        missing("`npm ci` has not been run")
    folder = tmp_path_factory.mktemp("typescript")
    leave = shutil.ignore_patterns("api.d.ts", "build")
    shutil.copytree(ROOT / "examples/typescript", folder, ignore=leave, dirs_exist_ok=True)
    shutil.copy(Path(__file__).parent / "typescript/narrowing.ts", folder)
    shutil.copy(ROOT / "package.json", folder)
    (folder / "node_modules").symlink_to(MODULES)
    generated = run(folder, "openapi-typescript", ROOT / "openapi.yaml", "-o", "api.d.ts")
    assert (generated.returncode, generated.stderr) == (0, "")
    compiled = run(folder, "tsc")
    assert compiled.returncode == 0, compiled.stdout
    return folder


def test_the_example_plays_a_match_of_each_game(example, service):
    done = run(example, "node", "build/bot.js", service.url)
    assert done.returncode == 0, done.stderr
    played = re.findall(r"A (\w+) match: (\w+)\n(.*?)Final score: (\d+)-(\d+)", done.stdout, re.S)
    assert [ruleset for ruleset, *_ in played] == ["classic", "pub"]
    for ruleset, match_id, goals, home, away in played:
        match = service.http.get(f"/v1/matches/{match_id}").json()
        assert (match["ruleset"], match["status"]) == (ruleset, "finished")
        assert match["score"] == {"home": int(home), "away": int(away)}
        assert goals.count("scores") == int(home) + int(away)


def test_it_has_no_cast_no_any_and_no_assertion(example):
    (example / "cheats.ts").write_text("\n".join(CHEATS.values()))
    linted = run(example, "eslint", "--format=json", "bot.ts", "cheats.ts")
    broken = {
        Path(file["filePath"]).name: {each["ruleId"] for each in file["messages"]}
        for file in json.loads(linted.stdout)
    }
    assert broken == {"bot.ts": set(), "cheats.ts": {f"@typescript-eslint/{r}" for r in CHEATS}}

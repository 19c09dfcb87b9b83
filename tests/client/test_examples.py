import re
import subprocess
import sys
from pathlib import Path

import pytest

from tests.needs import need_program
from tests.processes import PATIENCE, environment

ROOT = Path(__file__).parents[2]
DEFAULT_URL = "http://127.0.0.1:8000"


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, timeout=PATIENCE, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def code_blocks(page, heading):
    section = (ROOT / "docs" / page).read_text().split(f"\n## {heading}\n")[1].split("\n## ")[0]
    return re.findall(r"```(\w+)\n(.*?)```", section, re.DOTALL)


def assert_final_score(output):
    home, away = re.fullmatch(r"Final score: (\d+)-(\d+)\n", output).groups()
    assert int(home) + int(away) > 0


def test_the_python_example_plays_to_a_final_score(service):
    assert_final_score(run(sys.executable, ROOT / "examples/bot.py", service.url))


def test_the_javascript_example_plays_to_a_final_score(service):
    assert_final_score(run(need_program("node"), ROOT / "examples/bot.mjs", service.url, "pub"))


def test_the_tutorial_goes_from_a_new_bot_to_a_remote_match(service, tmp_path):
    define = f'cardhockey() {{ "{sys.executable}" -m cardhockey "$@"; }}\n'
    output = ""
    for language, code in code_blocks("bots.md", "Tutorial"):
        if language == "python":
            assert (tmp_path / "rookie.py").exists()
            (tmp_path / "rookie.py").write_text(code)
        else:
            script = define + code.replace(DEFAULT_URL, service.url)
            output += run("/bin/sh", "-ec", script, cwd=tmp_path, env=environment())
    assert "rookie.py made no faulty move" in output
    assert "20 matches of classic" in output
    match_id, ours = re.search(r"Match (\S+): (?:won|drew|lost) (\d+)-\d+", output).groups()
    match = service.http.get(f"/v1/matches/{match_id}").json()
    assert (match["reason"], match["score"]["home"]) == ("full_time", int(ours))
    assert match["seats"][0]["player"]["name"] == "rookie"


@pytest.mark.parametrize(
    ("page", "heading"), [("bots.md", "Training"), ("client.md", "A first match")]
)
def test_the_docs_python_runs(service, page, heading):
    [(_, code)] = code_blocks(page, heading)
    exec(code.replace(DEFAULT_URL, service.url), {})

import re
import subprocess
import sys
from pathlib import Path

from tests.needs import need_program
from tests.processes import PATIENCE

ROOT = Path(__file__).parents[2]


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, timeout=PATIENCE, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def assert_final_score(output):
    home, away = re.fullmatch(r"Final score: (\d+)-(\d+)\n", output).groups()
    assert int(home) + int(away) > 0


def test_the_python_example_plays_to_a_final_score(service):
    assert_final_score(run(sys.executable, ROOT / "examples/bot.py", service.url))


def test_the_javascript_example_plays_to_a_final_score(service):
    assert_final_score(run(need_program("node"), ROOT / "examples/bot.mjs", service.url, "pub"))

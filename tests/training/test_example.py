"""examples/train.py, with far fewer rounds."""

import json
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

import pytest

from tests.needs import missing
from tests.processes import PATIENCE, cardhockey, environment, serve

pytestmark = pytest.mark.slow

EXAMPLE = Path(__file__).parents[2] / "examples" / "train.py"
SHORT_LADDERS = {"CARDHOCKEY_UPLOADS": "on", "CARDHOCKEY_LADDER_PAIRS_TO_SETTLE": "6"}


def test_it_learns_and_its_bot_gets_a_rating(guest, tmp_path):
    if not find_spec("torch"):
        missing("the torch extra is not installed")
    with serve(tmp_path, "--background-workers=1", env=SHORT_LADDERS) as service:
        login = {"CARDHOCKEY_URL": service.url, "XDG_CONFIG_HOME": str(tmp_path)}
        cardhockey("login", "--new", "Net Minder", env=login)
        ladder = cardhockey("ladder", "create", "--house-bots=greedy", env=login).stdout.strip()
        command = [sys.executable, EXAMPLE, tmp_path / "bot", "--rounds=10", "--ladder", ladder]
        subprocess.run(command, env=environment(login), timeout=PATIENCE, check=True)
        shown = cardhockey("ladder", "standings", ladder, "--settled", "--json", env=login).stdout

    first, second = json.loads(shown)["standings"]
    assert (first["name"], first["provisional"], first["faulting"]) == ("Net Minder", False, False)
    assert first["rating_low"] > second["rating"]
    assert b"train.py" not in (tmp_path / "bot" / "policy.onnx").read_bytes()

"""Schemathesis against the running service. FUZZ_EXAMPLES and FUZZ_SEED give a longer run."""

import os
import re
import subprocess
import sys
from collections import defaultdict
from pathlib import Path

import pytest

from tests.processes import environment, serve

pytestmark = pytest.mark.slow

EXAMPLES = int(os.environ.get("FUZZ_EXAMPLES", "3"))
SEED = os.environ.get("FUZZ_SEED", "1")
SETTINGS = {
    "CARDHOCKEY_RATE_LIMITS": "off",
    "CARDHOCKEY_MAX_WAIT_SECONDS": "0",
    "CARDHOCKEY_LADDER_PAIRS_TO_SETTLE": "1",
    "CARDHOCKEY_UPLOADS": "on",
}


@pytest.mark.timeout(600 + 60 * EXAMPLES)
def test_schemathesis_finds_nothing(tmp_path, guest):
    statuses = tmp_path / "statuses"
    with serve(tmp_path, "--background-workers=1", env=SETTINGS) as service:
        hooks = {
            "PYTHONPATH": str(Path(__file__).parents[2]),
            "SCHEMATHESIS_HOOKS": "tests.client.fuzzing",
            "FUZZED_URL": service.url,
            "FUZZED_STATUSES": str(statuses),
        }
        flags = [
            "--checks=all",
            "--phases=examples,coverage,fuzzing,stateful",
            f"--max-examples={EXAMPLES}",
            f"--seed={SEED}",
            "--request-timeout=120",
            "--suppress-health-check=too_slow",  # which judges the machine, not the service
            "--no-shrink",
            "--no-color",
        ]
        done = subprocess.run(
            [
                sys.executable,
                "-m",
                "schemathesis.cli",
                "run",
                f"{service.url}/openapi.yaml",
                *flags,
            ],
            cwd=tmp_path,
            env=environment(hooks),
            capture_output=True,
            text=True,
        )
        operations = set(re.findall(r"operationId: (\w+)", service.http.get("/openapi.yaml").text))
        print(done.stdout, done.stderr)
        assert done.returncode == 0
        assert "Traceback" not in service.output

    answers = defaultdict(set)
    for operation, status in map(str.split, statuses.read_text().splitlines()):
        answers[operation].add(int(status))
    assert answers.keys() == operations
    # A run that is turned away at the door would find nothing too.
    turned_away = [name for name, seen in answers.items() if min(seen) >= 300]
    assert len(turned_away) <= len(operations) // 10, turned_away

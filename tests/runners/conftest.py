import pytest

from cardhockey.runners.sandbox.runner import SandboxRunner
from cardhockey.runners.sandbox.sandbox import Sandbox
from cardhockey.submissions.rules.packages import read_package
from tests.runners.uploads import SMALL


@pytest.fixture(scope="session")
def sandbox(guest):
    with Sandbox() as shared:
        yield shared


@pytest.fixture
def run(sandbox):
    """`run(upload, **budget)` is a runner, with little fuel so that an endless loop ends soon."""
    made = []

    def make(upload, *, sandbox=sandbox, **budget):
        made.append(SandboxRunner(sandbox, read_package(upload), SMALL._replace(**budget)))
        return made[-1]

    yield make
    for runner in made:
        runner.close()

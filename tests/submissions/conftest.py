import pytest

from cardhockey.runners.sandbox import verdict
from cardhockey.runners.sandbox.sandbox import Sandbox


@pytest.fixture(scope="session")
def sandbox(guest):
    with Sandbox() as shared:
        yield shared


@pytest.fixture
def make_rig(make_rig, sandbox, monkeypatch):
    """Its workers share one sandbox, and a check is one match of each game."""
    monkeypatch.setattr(verdict, "MATCHES", 1)

    def make(redis=None, **settings):
        rig = make_rig(redis, **settings)
        made.append((uploads := rig.worker.service.uploads, uploads.sandbox))
        uploads.sandbox = sandbox
        return rig

    made = []
    yield make
    for uploads, own in made:
        uploads.sandbox = own

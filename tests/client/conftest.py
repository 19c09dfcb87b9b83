from contextlib import ExitStack

import pytest

from cardhockey.client import Client
from tests.kit.samples import FIRST_MOVE, write_bot
from tests.processes import PATIENCE, serve

FAULTY = f"""
print("noise" * 1000)
if view.period == 1 and len(view.hand) == 13: raise ValueError(f"I hold {{view.hand}}")
if view.period == 1 and len(view.hand) == 12: os._exit(1)
if view.period == 1 and len(view.hand) == 11: return Play(view.seat, view.played[0])
if view.period == 1 and len(view.hand) == 10: time.sleep(600)
{FIRST_MOVE}
"""


@pytest.fixture(scope="session")
def bots_folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("bots")
    write_bot(folder, "witness", f"log(view_to_json(view)); {FIRST_MOVE}")
    write_bot(folder, "faulty", FAULTY)
    return folder


@pytest.fixture(scope="session")
def service(tmp_path_factory, bots_folder):
    """One real service for all of these tests."""
    flags = ("--background-workers=1", f"--bots-dir={bots_folder}")
    env = {"CARDHOCKEY_RATE_LIMITS": "off", "CARDHOCKEY_BOT_MOVE_SECONDS": "2"}
    with serve(tmp_path_factory.mktemp("service"), *flags, env=env) as running:
        yield running


@pytest.fixture
def connect(service):
    """`connect()` is a client with a new account; `connect(token)` one for an old account."""
    with ExitStack() as stack:

        def connect(token=None, **options):
            client = stack.enter_context(Client(service.url, token, timeout=PATIENCE, **options))
            if token is None:
                client.register("Zoë")
            return client

        yield connect


@pytest.fixture
def client(connect):
    return connect()

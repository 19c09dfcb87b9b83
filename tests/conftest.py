import gc
import math
import os
import sys
from functools import cache
from importlib.metadata import entry_points

import fakeredis
import pytest
from hypothesis import HealthCheck, settings
from werkzeug.routing import Rule

from cardhockey.contests import jobs
from cardhockey.previews import picture
from cardhockey.runners import sources
from cardhockey.runners.sandbox.build import build, why_unavailable
from cardhockey.store.connection import connect
from tests.needs import missing
from tests.processes import Kvrocks, RedisServer
from tests.rig import Rig

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")

# Every rig makes an application, and these two would be a fifth of the tests' time. Nothing builds
# an address from a Werkzeug rule, and what is installed changes only with the path.
Rule._compile_builder = lambda *_: lambda *_: pytest.fail("url_for does not work in tests")
_installed = cache(lambda group, path: entry_points(group=group))
sources.entry_points = lambda group: _installed(group, tuple(sys.path))

jobs.SLOW_SECONDS = math.inf  # or a busy machine would make a rig give matches up


def pytest_collection_finish():
    """Or the collector walks every imported module again and again, for a quarter of the time."""
    gc.freeze()
    gc.set_threshold(50_000)


@pytest.fixture(scope="session", autouse=True)
def no_login(tmp_path_factory):
    """No command under test may find a developer's own login."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_CONFIG_HOME", str(tmp_path_factory.mktemp("config")))
        yield


@pytest.fixture(scope="session")
def shared_redis(tmp_path_factory):
    """One real Redis for all the tests that keep to a key prefix of their own."""
    folder = tmp_path_factory.mktemp("redis")
    on_kvrocks = os.environ.get("CARDHOCKEY_TEST_STORE") == "kvrocks"
    with Kvrocks(folder) if on_kvrocks else RedisServer(folder, "--appendonly", "no") as server:
        yield server


@pytest.fixture(scope="session")
def guest():
    """The build, from the user's own cache, so that it is made once and not in every run."""
    if reason := why_unavailable():
        missing(reason)
    return build()


@pytest.fixture(params=["fakeredis", "redis"])
def any_redis(request):
    if request.param == "fakeredis":
        return fakeredis.FakeRedis()
    return connect(request.getfixturevalue("shared_redis").url)


@pytest.fixture
def make_rig():
    """`make_rig(**settings)` is a service on fakeredis, unless it is given another client."""
    made = []

    def make(redis=None, **settings):
        made.append(Rig(redis or fakeredis.FakeRedis(), **settings))
        return made[-1]

    yield make
    for each in made:
        each.close()


@pytest.fixture
def rig(make_rig):
    return make_rig()


@pytest.fixture
def either_rig(make_rig, any_redis):
    """Runs a test twice: on fakeredis and on real Redis."""
    return make_rig(any_redis)


@pytest.fixture
def me(rig):
    return rig.register("Me")


@pytest.fixture
def drawn(monkeypatch):
    """The scenes that were drawn. Each picture is its scene's text, which is quicker."""
    scenes = []
    monkeypatch.setattr(picture, "png_of", lambda s: scenes.append(s) or repr(s).encode())
    return scenes

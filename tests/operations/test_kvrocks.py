"""Apache Kvrocks as the store. CONTRIBUTING.md says how to run the store's own tests on it."""

import shutil
import threading
from contextlib import suppress
from itertools import count
from random import Random

import pytest
from redis import RedisError

from cardhockey.config import Config
from cardhockey.engine import Create
from cardhockey.server import ServerError
from cardhockey.server.doctor import diagnose
from cardhockey.server.stores import check_named_redis
from cardhockey.service import Service
from cardhockey.store.repository import Request
from tests.processes import Kvrocks

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(not shutil.which("kvrocks"), reason="kvrocks is not installed"),
]


@pytest.fixture(scope="module")
def store(tmp_path_factory):
    with Kvrocks(tmp_path_factory.mktemp("kvrocks")) as store:
        yield store


def test_a_kill_in_the_middle_of_an_append_leaves_all_of_it_or_none(store):
    """Each append makes a match and many other writes, so that nearly every kill is within one."""
    service, chance, numbers = Service(Config(redis_url=store.url)), Random(0), count()
    counters = [service.db.key("counter", str(n)) for n in range(300)]
    writes, stored = [("INCRBY", key, "1") for key in counters], 0
    for _ in range(5):
        (killer := threading.Timer(chance.uniform(0.1, 0.3), store.kill)).start()
        with suppress(RedisError):
            for number in numbers:
                request = Request([Create(seed="kill")], writes=writes)
                service.matches.commit(f"m{number}", None, request, dispatch=False)
                stored += 1
        killer.join()
        store.start()
        acknowledged, stored = stored, len(service.matches.streams.ids())
        assert stored - acknowledged in (0, 1)
        assert {int(each or 0) for each in service.db.call("MGET", *counters)} == {stored}
    assert stored


def test_it_is_refused_unless_it_is_set_up_as_the_docs_say(store, tmp_path):
    config = Config(redis_url=store.url, uploads=False)
    check_named_redis(config)
    assert {each.check for each in diagnose(config, None) if each.level != "ok"} <= {
        "workers",
        "sandbox",
    }
    with Kvrocks(tmp_path, "--rocksdb.write_options.sync", "no") as hasty:
        for wrong, words in [
            (Config(redis_url=hasty.url), "Set `rocksdb.write_options.sync yes`"),
            (Config(redis_url=store.url[:-1] + "1"), "only database 0"),
            (Config(redis_url=store.url, wait_for_replicas=1), "not supported"),
        ]:
            with pytest.raises(ServerError, match=words):
                check_named_redis(wrong)

import json
import threading
from contextlib import contextmanager
from dataclasses import replace
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import httpx
import pytest

from cardhockey.config import Config
from cardhockey.operations import checkup
from cardhockey.runners.uploads import UploadedBots
from cardhockey.server.doctor import check_public_url, diagnose
from cardhockey.store import requirements
from cardhockey.store.due import LANES, MAX_ATTEMPTS, Task
from cardhockey_workers.runner import TaskExecutor
from cardhockey_workers.sweeper import Sweeper
from tests.processes import RedisServer, cardhockey, free_port, serve
from tests.server.playing import Player
from tests.submissions.handing import checked


def faults(findings):
    return {each.check: each for each in findings if each.level != "ok"}


def doctor(folder, **env):
    done = cardhockey("doctor", "--json", "--data-dir", folder, env=env)
    report = json.loads(done.stdout)
    assert done.returncode == (not report["ok"])
    return {each["check"]: each for each in report["checks"]}, report["ok"]


def test_each_fault_of_a_named_redis_comes_with_advice_and_nothing_is_written(make_rig, tmp_path):
    settings = ("--appendonly", "no", "--maxmemory-policy", "allkeys-lru")
    with RedisServer(tmp_path, *settings) as store, store.client() as db:
        rig = make_rig(db, redis_url=store.url, uploads=False, allow_data_loss=True)
        due, task = rig.service.due, Task("purge", "doomed", "background")
        due.schedule(task, rig.time)
        for _ in range(MAX_ATTEMPTS + 1):
            due.begin(task)
        rig.close()
        db.config_set("min-replicas-to-write", 1)  # which also silences the rig
        changes = db.info()["rdb_changes_since_last_save"]

        found = faults(diagnose(rig.config, None))

        assert found.keys() == {"durability", "eviction", "writes", "workers", "jobs"}
        assert all(each.level == "problem" and each.advice for each in found.values())
        assert db.info()["rdb_changes_since_last_save"] == changes


def test_a_redis_that_is_away_is_a_problem_and_the_rest_is_still_checked():
    config = Config(redis_url=f"redis://:hunter2@127.0.0.1:{free_port()}", uploads=False)
    store, *rest = diagnose(config, None)
    assert (store.level, "hunter2" in str(store)) == ("problem", False)
    assert [each.check for each in rest] == ["sandbox", "public_url"]


@pytest.mark.parametrize(
    ("replicas", "waited_for", "levels"),
    [(0, 0, []), (1, 0, ["warning"]), (2, 1, ["warning"]), (2, 2, ["ok"]), (0, 1, ["problem"])],
)
def test_without_sentinels_every_replica_must_be_waited_for(rig, replicas, waited_for, levels):
    findings = requirements.failover(rig.redis, {"connected_slaves": replicas}, waited_for)
    assert [each.level for each in findings] == levels


def test_matches_that_wait_for_a_sandbox_are_counted(make_rig, guest):
    rig = make_rig()
    me, here = rig.register(), UploadedBots(replace(rig.config, uploads=False))
    assert checkup.sandbox(here, rig.service).level == "ok", "while there is no upload"
    upload = checked(me)
    me.create(seats=["me", f"bot:upload.{upload['id']}", "bot:random", "bot:random"])
    here = UploadedBots(rig.config)
    assert checkup.sandbox(here, rig.service).level == "ok"

    rig.config = replace(rig.config, uploads=False)  # for the worker, and not for the doctor
    Sweeper(TaskExecutor(rig.another_process(), LANES)).tick()

    finding = checkup.sandbox(here, rig.service)
    assert finding.level == "problem"
    assert "wait for ever. Matches and tournaments that wait now: 1." in finding.found


def test_a_sandbox_that_cannot_be_built_or_started_is_a_problem(tmp_path, guest):
    (tmp_path / "file").touch()
    for settings, words in (
        ({"sandbox_cache": str(tmp_path / "file/cache")}, "cannot be built in"),
        ({"sandbox_wrapper": "false"}, "did not start"),
    ):
        finding = checkup.sandbox(UploadedBots(Config(**settings)), None)
        assert (finding.level, words in finding.found) == ("problem", True)


@contextmanager
def old_proxy(target):
    """It passes on what is under /hockey, but no upgrade, and redirects /old there."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            status, headers = 404, {}
            if self.path.startswith("/old/"):
                status, headers = 301, {"Location": self.path.replace("/old", "/hockey")}
            elif self.path.startswith("/hockey/"):
                answer = httpx.get(target + self.path.removeprefix("/hockey"), trust_env=False)
                status, headers = answer.status_code, {"X-Request-ID": "1"}
            self.send_response(status)
            for header in headers.items():
                self.send_header(*header)
            self.end_headers()

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


@pytest.mark.slow
def test_a_data_folder_with_and_without_its_server(tmp_path):
    data = tmp_path / "data"
    checks, ok = doctor(data)
    assert (ok, "no Card Hockey data" in checks["store"]["found"], data.exists()) == (
        False,
        True,
        False,
    )

    with serve(tmp_path, "--background-workers=1") as service, old_proxy(service.url) as proxy:
        Player(service.http).create()
        service.wait_for(lambda: doctor(data)[1], "all its workers")
        checks, ok = doctor(data, CARDHOCKEY_PUBLIC_URL=f"{service.url}/")
        assert ok
        assert "passes on socket upgrades" in checks["public_url"]["found"]
        for url, words in {
            f"{proxy}/hockey": "upgrade does not get through",
            f"{proxy}/old": "redirects to /hockey.",
            f"{proxy}/elsewhere": "not from Card Hockey",
            f"{service.url}/hockey": "a path that it does not know",
            f"http://127.0.0.1:{free_port()}": "cannot be reached",
        }.items():
            finding = check_public_url(Config(public_url=url))
            assert (finding.level, words in finding.found) == ("problem", True), finding

    def files():
        return {each: each.stat().st_mtime_ns for each in (data, *data.rglob("*"))}

    before = files()
    checks, ok = doctor(data)
    assert (ok, checks["jobs"]["level"], checks["workers"]["level"]) == (True, "ok", "warning")
    assert files() == before

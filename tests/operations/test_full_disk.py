"""`serve` on a disk that fills up, and then has room again."""

import os
import resource
import signal
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import pytest

from cardhockey.store.connection import connect
from tests.needs import need_program, need_redis
from tests.processes import RedisServer, api, are_gone, cardhockey, environment, serve, wait_for
from tests.rig import ME
from tests.server.playing import Player

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(sys.platform != "linux", reason="the disk is made small in Linux's ways"),
]

SIZE = 8_000_000


class SmallDisk:
    """For a process with `env`, `folder`/data is a small disk of its own."""

    def __init__(self, folder, library):
        (data := folder.resolve() / "data").mkdir()
        self.env = {"LD_PRELOAD": library, "SMALL_DISK": str(data), "SMALL_DISK_BYTES": str(SIZE)}
        self.ballast = data / "ballast"

    def fill(self):
        files = [each for each in self.ballast.parent.rglob("*") if each.is_file()]
        self.ballast.write_bytes(bytes(SIZE - sum(each.stat().st_size for each in files)))


@pytest.fixture
def disk(tmp_path):
    source, library = Path(__file__).with_name("small_disk.c"), str(tmp_path / "small_disk.so")
    subprocess.run([need_program("cc"), "-shared", "-fPIC", "-o", library, source], check=True)
    return SmallDisk(tmp_path, library)


def await_readiness(service, words):
    wait_for(lambda: words in service.http.get("/readyz").text, f"/readyz to say {words!r}")


@pytest.mark.parametrize("embedded", [False, True], ids=["redis", "embedded"])
def test_writes_are_refused_and_nothing_is_lost(tmp_path, disk, embedded):
    if not embedded:
        need_redis()
    with serve(tmp_path, env=disk.env, embedded=embedded) as service:
        ada = Player(service.http)
        match = ada.create(seats=ME)
        view = ada.move(match)

        disk.fill()

        def is_refused():
            nonlocal view
            answer = ada.try_move(match, view)
            view = answer.json()["match"] if answer.is_success else view
            return answer.status_code == 503 and "disk is full" in answer.text

        await_readiness(service, "disk is full")
        wait_for(is_refused)
        name = "server.embedded" if embedded else "-server "
        [store, *_] = wait_for(lambda: service.descendants(name))
        with suppress(ProcessLookupError):  # Redis exits if a write gets past the guard
            os.kill(store.pid, signal.SIGKILL)
        wait_for(lambda: are_gone([store]))
        assert wait_for(lambda: ada.get(match).json().get("version")) == view["version"]
        await_readiness(service, "disk is full")
        report = cardhockey("doctor", "--data-dir", disk.ballast.parent, env=disk.env)
        assert (report.returncode, "too little to write" in report.stdout) == (1, True)

        disk.ballast.unlink()

        await_readiness(service, '"ok"')
        assert ada.get(match).json() == view
        assert ada.try_move(match, view).is_success
        if not embedded:
            db = connect(f"unix://{disk.ballast.with_name('redis.sock')}")
            wait_for(lambda: db.config_get("appendfsync") == {"appendfsync": "always"})
    assert "Traceback" not in service.output


@pytest.mark.parametrize("fsync", ["always", "everysec"])
def test_a_redis_of_ones_own_loses_nothing(tmp_path, disk, fsync):
    def is_refused():
        nonlocal view
        answer = ada.try_move(match, view)
        assert answer.status_code in (200, 503)
        view = answer.json().get("match", view)
        return answer.status_code == 503

    with RedisServer(tmp_path, "--appendfsync", fsync, "--dir", disk.ballast.parent) as store:
        store.stop()
        store.env = environment(disk.env)
        store.start()
        env = {"CARDHOCKEY_ALLOW_DATA_LOSS": str(fsync != "always")}
        with api(tmp_path, store.url, env=env) as front:
            ada = Player(front.http)
            match = ada.create(seats=ME)
            view = ada.move(match)

            disk.fill()

            wait_for(is_refused)
            await_readiness(front, "disk is full")
            if fsync == "always":
                wait_for(lambda: store.popen.poll() is not None, "Redis to exit")
            disk.ballast.unlink()
            if fsync == "always":
                store.start()
            assert wait_for(lambda: ada.get(match).json().get("version")) == view["version"]
            wait_for(lambda: not is_refused())


def test_a_write_that_fails_without_warning_is_not_confirmed(tmp_path):
    """As under a quota, where the disk still seems to have room. Redis exits."""
    need_redis()
    with serve(tmp_path) as service:
        ada = Player(service.http)
        match = ada.create(seats=ME)
        view = ada.move(match)
        (leftover := tmp_path / "data/redis/temp-rewriteaof-1.aof").touch()
        [store] = service.descendants("-server ")

        resource.prlimit(store.pid, resource.RLIMIT_FSIZE, (1, 1))
        answer = ada.try_move(match, view)

        wait_for(lambda: are_gone([store]))
        await_readiness(service, '"ok"')
        # Some other write may have met the limit first, and Redis have been started again since.
        assert answer.status_code in (200, 503)
        assert ada.get(match).json() == answer.json().get("match", view)
        assert not leftover.exists()

"""The data folder's Redis, on machines as operators have them."""

import os
import shutil
import signal
import sys
import time
from contextlib import suppress
from pathlib import Path

import httpx
import pytest

from cardhockey import machine
from cardhockey.config import Config
from cardhockey.server import private_redis
from cardhockey.server.private_redis import Release
from cardhockey.store.connection import connect
from tests.needs import need_redis
from tests.processes import (
    SCRAPER,
    WITH_METRICS,
    RedisServer,
    are_gone,
    cardhockey,
    serve,
    wait_for,
)
from tests.server.playing import Player

# How the first file of each begins.
REDIS_99 = b"REDIS0099\xfa\x09redis-ver\x0699.0.0\xfa"
VALKEY_99 = b"VALKEY999\xfa\x0avalkey-ver\x0699.0.0\xfa"


def program(folder, name, script):
    (path := folder / name).write_text(f"#!/bin/sh\n{script}\n")
    path.chmod(0o755)
    return path


def data_written_by(folder, header):
    (logs := folder / "data/redis/appendonlydir").mkdir(parents=True)
    (logs / "appendonly.aof.1.base.rdb").write_bytes(header)
    (logs / "appendonly.aof.manifest").write_text("file appendonly.aof.1.base.rdb seq 1 type b\n")
    return logs


def contents(folder):
    return {each: each.read_bytes() for each in folder.rglob("*") if each.is_file()}


@pytest.mark.parametrize(("header", "name"), [(REDIS_99, "Redis"), (VALKEY_99, "Valkey")])
def test_a_newer_or_different_programs_data_is_named_and_left_alone(tmp_path, header, name):
    need_redis()
    before = contents(logs := data_written_by(tmp_path, header))
    done = cardhockey("serve", "--port=0", "--data-dir", tmp_path / "data")
    assert (done.returncode, contents(logs.parent)) == (1, before)
    assert f"was written by {name} 99.0.0, and " in done.stderr


def test_redis_6_is_not_started_on_files_that_it_would_overlook(tmp_path):
    data_written_by(tmp_path, b"REDIS0010\xfa\x09redis-ver\x067.0.15\xfa")
    script = f"echo 'Redis server v=6.2.5'; [ $1 = --version ] || : > {tmp_path}/started"
    program(tmp_path, "redis-server", script)
    done = cardhockey(
        "admin", "players", "--data-dir", tmp_path / "data", env={"PATH": str(tmp_path)}
    )
    assert "written by Redis 7.0.15" in done.stderr
    assert "is Redis 6.2.5" in done.stderr
    assert not (tmp_path / "started").exists()


def test_of_two_programs_the_kind_that_wrote_the_data_is_chosen(tmp_path, monkeypatch):
    program(tmp_path, "redis-server", "echo 'Redis server v=8.0.0'")
    program(tmp_path, "valkey-server", "echo 'Valkey server v=9.1.0'")
    monkeypatch.setenv("PATH", str(tmp_path))
    files = tmp_path / "data/redis"
    assert private_redis.choose(files).release == Release("Redis", "8.0.0")
    data_written_by(tmp_path, VALKEY_99)
    assert private_redis.choose(files).release == Release("Valkey", "9.1.0")


@pytest.mark.parametrize(("version", "fsync"), [("6.2.5", "always"), ("7.0.15", "everysec")])
def test_on_a_full_disk_only_a_redis_that_stops_scripts_may_put_off_saving(
    tmp_path, monkeypatch, version, fsync
):
    monkeypatch.setattr("cardhockey.store.disk.is_full", lambda folder: True)
    flags = private_redis.DiskGuard(tmp_path, "", Release("Redis", version)).before_start()
    assert flags == ["--min-replicas-to-write", "1", "--appendfsync", fsync]


def test_what_was_erased_leaves_redis_s_files_within_the_hour(tmp_path, monkeypatch):
    def is_on_disk():
        with suppress(FileNotFoundError):
            return any(
                b"Lovelace" in each.read_bytes() for each in files.rglob("*") if each.is_file()
            )
        return True

    with RedisServer(tmp_path) as store, store.client() as db:
        files = tmp_path / f"redis-{store.port}"
        rewriter = private_redis.Rewriter(files, store.url)
        db.set("name", "Lovelace")
        db.delete("name")
        rewriter.tick()
        assert is_on_disk()
        with monkeypatch.context() as later:
            later.setattr("time.monotonic", lambda now=time.monotonic: now() + 3_600)
            rewriter.tick()
        wait_for(lambda: not is_on_disk())


@pytest.mark.slow
def test_it_outlasts_a_missing_locale_and_the_loss_of_its_temporary_files(tmp_path):
    # Whichever Redis is installed, it is made as particular about the locale as Redis 8 is.
    particular = f"""{sys.executable} -Ic 'import locale as l; l.setlocale(l.LC_COLLATE, "")'"""
    program(tmp_path, "redis-server", f'{particular} && exec {need_redis()} "$@"')
    env = {"PATH": f"{tmp_path}{os.pathsep}{os.environ['PATH']}", "LC_ALL": "xx_YY.UTF-8"}
    too_long_for_a_socket = tmp_path / ("rink" * 30)
    with serve(tmp_path, f"--data-dir={too_long_for_a_socket}", env=env | WITH_METRICS) as service:
        ada = Player(service.http)
        match = ada.create()
        scratch = Path(service.descendants("watchdog")[0].command.split()[-1])

        shutil.rmtree(scratch, ignore_errors=True)

        # New processes need new connections, and files of their own.
        old = [*service.descendants("http_server"), *service.descendants("cardhockey_workers")]
        for each in old:
            os.kill(each.pid, signal.SIGKILL)
        wait_for(lambda: are_gone(old))
        service.http.close()
        with httpx.Client(base_url=service.url, timeout=60, trust_env=False) as ada.http:
            moved = ada.move(match)
            assert ada.await_turn(match)["version"] > moved["version"]
            assert "cardhockey_requests_total" in ada.http.get("/metrics", headers=SCRAPER).text
    assert "Traceback" not in service.output
    assert not scratch.exists()


@pytest.mark.parametrize(
    ("group", "file"),
    [
        ("0::/system.slice/hockey.service", "system.slice/memory.max"),
        ("4:memory:/docker/unseen", "memory/memory.limit_in_bytes"),
    ],
)
def test_a_containers_limit_is_the_machines_memory(tmp_path, group, file):
    assert machine.memory_mb(tmp_path) > 300
    for path, text in {
        "proc/self/cgroup": f"1:cpu:/\n{group}\n",
        "sys/fs/cgroup/system.slice/hockey.service/memory.max": "max\n",
        f"sys/fs/cgroup/{file}": f"{300 << 20}\n",
    }.items():
        (tmp_path / path).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / path).write_text(text)
    assert machine.memory_mb(tmp_path) == 300


@pytest.mark.slow
def test_it_may_use_half_of_the_memory_unless_it_is_told_otherwise(tmp_path):
    need_redis()
    assert private_redis.ceiling(Config(store_mb=50)) == {"maxmemory": "50mb"}
    with serve(tmp_path), connect(f"unix://{tmp_path}/data/redis.sock") as db:
        assert db.info("memory")["maxmemory"] >> 20 == machine.memory_mb() // 2

"""What stops a start gets one line that names the cause, and a non-zero exit."""

import os
import socket

import pytest

from tests.needs import need_redis
from tests.processes import RedisServer, cardhockey, free_port

pytestmark = pytest.mark.slow


@pytest.fixture
def refusal(tmp_path):
    def run(*arguments, env=None, **options):
        defaults = {"CARDHOCKEY_DATA_DIR": str(tmp_path), "CARDHOCKEY_PORT": "0"}
        result = cardhockey(*arguments, env=defaults | (env or {}), **options)
        assert (result.returncode, result.stdout) == (1, "")
        [line] = result.stderr.splitlines()
        return line

    return run


def test_a_taken_port(refusal):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert f"127.0.0.1:{port}: the port is in use" in refusal("serve", "--port", port)


@pytest.mark.parametrize("command", ["serve", "worker"])
def test_an_unreachable_redis(refusal, command):
    port = free_port()
    line = refusal(command, env={"REDIS_URL": f"redis://:hunter2@127.0.0.1:{port}/0"})
    assert f"Cannot reach Redis at redis://127.0.0.1:{port}/0" in line
    assert "hunter2" not in line


def test_half_a_service_with_no_redis_named(refusal):
    assert "--redis-url" in refusal("api")


def test_a_data_folder_that_cannot_be_written(refusal, tmp_path):
    if os.geteuid() == 0:  # whom no permission stops
        (tmp_path / "closed").touch()
    else:
        (tmp_path / "closed").mkdir(0o500)
    line = refusal("serve", "--data-dir", tmp_path / "closed" / "data")
    assert f"Cannot write to the data folder {tmp_path}/closed/data" in line


def test_a_missing_bots_folder(refusal, tmp_path):
    assert f"{tmp_path}/bots" in refusal("serve", "--bots-dir", tmp_path / "bots")


def test_a_setting_that_makes_no_sense(refusal):
    assert "CARDHOCKEY_MAX_STREAMS" in refusal("serve", env={"CARDHOCKEY_MAX_STREAMS": "lots"})


def test_a_damaged_snapshot_is_left_alone(refusal, tmp_path):
    snapshot = tmp_path / "embedded.ndjson.gz"
    snapshot.write_bytes(b'{"kind": "cardhockey-snapshot", "format": 1}\n')
    assert "cut short" in refusal("serve", embedded=True)
    assert snapshot.read_bytes() == b'{"kind": "cardhockey-snapshot", "format": 1}\n'


def test_a_damaged_log_is_left_alone(refusal, tmp_path):
    (log := tmp_path / "embedded.0.log").write_bytes(b"00000000 []\n" * 2)
    assert f"{log} is damaged at line 1" in refusal("serve", embedded=True)
    assert log.read_bytes() == b"00000000 []\n" * 2


def test_a_redis_that_loses_writes_is_read_and_never_written(refusal, tmp_path):
    with RedisServer(tmp_path, "--appendonly", "no") as store, store.client() as db:
        env, backup = {"REDIS_URL": store.url}, tmp_path / "backup"
        allowed = env | {"CARDHOCKEY_ALLOW_DATA_LOSS": "on"}
        assert cardhockey("admin", "add-player", "Ada", env=allowed).returncode == 0
        changes = db.info()["rdb_changes_since_last_save"]
        assert cardhockey("backup", backup, env=env).returncode == 0
        writers = (["restore", backup, "--replace"], ["rebuild"], ["admin", "add-player", "Bo"])
        for command in (["serve"], ["api"], ["worker"], *writers):
            line = refusal(*command, env=env)
            assert line.count("Set `appendonly yes` and `appendfsync always`.") == 1
            assert "CARDHOCKEY_ALLOW_DATA_LOSS=on" in line
        assert db.info()["rdb_changes_since_last_save"] == changes


def test_a_redis_that_cannot_load_its_files(refusal, tmp_path):
    need_redis()
    (tmp_path / "redis").mkdir()
    (tmp_path / "redis" / "appendonly.aof").write_text("not what Redis wrote\n")
    assert f"The reason is in {tmp_path}/redis.log" in refusal("serve")


def test_a_wrong_password(refusal, tmp_path):
    with RedisServer(tmp_path, "--requirepass", "hunter2") as store:
        assert "needs the right password" in refusal("api", "--redis-url", store.url)


def test_a_replica(refusal, tmp_path):
    with RedisServer(tmp_path, "--replicaof", "127.0.0.1", free_port()) as store:
        assert "it is a replica" in refusal("api", "--redis-url", store.url)


def test_two_stores_named_for_a_command_that_changes_one(refusal, tmp_path):
    env = {"REDIS_URL": f"redis://127.0.0.1:{free_port()}"}
    assert "Leave one out" in refusal("restore", "file", "--data-dir", tmp_path, env=env)


def test_a_redis_that_is_too_old_is_passed_over(tmp_path):
    old = tmp_path / "redis-server"
    old.write_text("#!/bin/sh\necho 'Redis server v=6.0.16 sha=00000000:0 bits=64'\n")
    old.chmod(0o755)
    folder, env = tmp_path / "data", {"PATH": str(tmp_path)}
    done = cardhockey("admin", "add-player", "Ada", "--data-dir", folder, env=env)
    assert "is 6.0.16, and 6.2 or newer is needed" in done.stderr
    assert (done.returncode, (folder / "embedded.ndjson.gz").exists()) == (0, True)


def test_a_store_of_a_newer_format_is_untouched(refusal, tmp_path):
    with RedisServer(tmp_path) as store:
        db = store.client()
        db.set("cardhockey:format", 999)
        changes = db.info()["rdb_changes_since_last_save"]
        for command in (["serve"], ["worker"], ["admin", "add-player", "Ada"]):
            assert "format 999" in refusal(*command, "--redis-url", store.url)
        assert db.info()["rdb_changes_since_last_save"] == changes

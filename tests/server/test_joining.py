"""Other machines' workers: who gets in, who does not, and what becomes of a final."""

import re
import shutil
import socket
from pathlib import Path

import orjson
import pytest
import redis

from cardhockey.client import Client
from cardhockey.config import Config
from cardhockey.ids import new_id
from cardhockey.operations import checkup
from cardhockey.server import ServerError
from cardhockey.server.admitting import Admission
from cardhockey.server.data_folder import DataFolder
from cardhockey.server.invitations import TERMS_KEY, VISITOR, Invitation, Terms, read_address
from cardhockey.service import Service
from cardhockey.store import worker_reports
from cardhockey.store.connection import connect
from tests.namespaces import run_apart
from tests.needs import need_redis
from tests.processes import CARDHOCKEY, Process, cardhockey, free_port, serve, wait_for


def store_of(data):
    return connect(DataFolder(data).url(data.parent))


def machines_of(data):
    with store_of(data) as db:
        return {each.machine for each in worker_reports.workers(Service(Config(), db).due)}


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    need_redis()
    folder, address = tmp_path_factory.mktemp("admitting"), f"127.0.0.1:{free_port()}"
    with serve(folder, f"--admit-workers={address}", env={"CARDHOCKEY_KEY_PREFIX": "a"}) as server:
        server.data, server.address = folder / "data", address
        server.invitation = Path(re.search(r"Copy (\S+) to another", server.output)[1])
        yield server


@pytest.mark.parametrize(
    ("text", "address"),
    [
        (" hockey.example.org ", ("hockey.example.org", 6380)),
        ("10.0.0.5:7000", ("10.0.0.5", 7000)),
        ("fd00::5", ("fd00::5", 6380)),
        ("[fd00::5]:7000", ("fd00::5", 7000)),
        *((bad, None) for bad in ("6380", ":6380", "10.0.0.5:0", "a:b", "http://10.0.0.5")),
    ],
)
def test_an_address_is_read_or_refused(text, address):
    if address:
        assert read_address(text) == address
    else:
        with pytest.raises(ServerError, match=r"such as 10\.0\.0\.5"):
            read_address(text)


def test_a_worker_takes_the_servers_settings_but_none_of_its_secrets_or_folders():
    server = Config(
        idle_days=3, metrics_token="hush", redis_url="unix://hush", sandbox_cache="hush"
    )
    terms = Terms.of(server)
    assert b"hush" not in orjson.dumps(terms._asdict())
    applied = terms.apply_to(Config(sandbox_total_mb=2000))
    assert (applied.idle_days, applied.sandbox_total_mb) == (3, 2000)
    assert terms.user != terms._replace(release="0.0.1").user


def test_doctor_lists_the_workers_and_warns_of_two_releases(rig):
    def findings(*workers):
        for each in workers:
            rig.service.due.report_alive(each[1], worker_reports.Worker(*each, "", new_id()).name)
        return [(each.level, each.found) for each in checkup.machines(rig.service)]

    rig.time += 7_000  # so that the rig's own worker has lapsed
    three = [("A", "background", "1"), ("A", "live", "1"), ("A", "live", "1")]
    assert findings(*three) == [("ok", "The workers on A: 2 live, 1 background. Release 1.")]
    assert [level for level, _ in findings(("B", "background", "2"))] == ["warning"] * 2
    rig.time += 7_000
    assert findings() == []


@pytest.mark.slow
def test_only_the_invitation_gets_in_and_only_to_work(server):
    invitation = Invitation.read(server.invitation)
    assert server.invitation.stat().st_mode & 0o077 == 0
    assert invitation.password not in server.output
    trusting = f"ssl_ca_certs={server.invitation}"
    with connect(f"{invitation.url(VISITOR)}&{trusting}") as visitor:
        terms = Terms(**orjson.loads(visitor.get(TERMS_KEY)))
        with pytest.raises(redis.exceptions.NoPermissionError):
            visitor.get("a:format")
    url = f"{invitation.url(terms.user)}&{trusting}"
    with connect(url) as worker:
        assert worker.get("a:format")
        with pytest.raises(redis.exceptions.NoPermissionError):
            worker.config_get("dir")
    for lacking in (
        url.replace("rediss:", "redis:").partition("?")[0],
        re.sub(r"ssl_certfile=[^&]*&", "", url),
        re.sub(r"//.*@", "//", url),
        url.replace(terms.user, "default"),
        url.replace(terms.user, terms._replace(release="0.0.1").user),
    ):
        with connect(lacking, 1) as db, pytest.raises((redis.ConnectionError, redis.TimeoutError)):
            db.get("a:format")


@pytest.mark.slow
def test_a_machine_that_differs_is_refused_with_the_cause(server, tmp_path):
    def refusal(*arguments, file=server.invitation, env=None):
        done = cardhockey("join", file, *arguments, env=env)
        assert (done.returncode, done.stderr.count("\n")) == (1, 1), done.stderr
        return done.stderr

    code = shutil.copytree(Path(__file__).parents[2] / "service", tmp_path / "code")
    with (code / "cardhockey/engine/cards.py").open("a") as file:
        file.write("# changed\n")
    assert "This machine's release is" in refusal(env={"PYTHONPATH": str(code)})

    (listed := tmp_path / "wasmtime-1.dist-info").mkdir()
    (listed / "METADATA").write_text("Name: wasmtime\nVersion: 1\n")
    assert "sandbox build is wasmtime 1," in refusal(env={"PYTHONPATH": str(tmp_path)})

    (tmp_path / "bots").mkdir(), (tmp_path / "bots/rookie.py").touch()
    assert "hosted bots here are rookie" in refusal(f"--bots-dir={tmp_path / 'bots'}")

    # Another server's certificate is not believed, even if the machine trusts it otherwise.
    other = Admission(f"127.0.0.1:{free_port()}", DataFolder(tmp_path), Config()).invitation
    other.write_text(re.sub("address: .*", f"address: {server.address}", other.read_text()))
    assert "not that of" in refusal(file=other, env={"SSL_CERT_FILE": str(server.invitation)})
    other.write_text(other.read_text()[:-200])
    assert "not a whole invitation" in refusal(file=other)


@pytest.mark.slow
def test_a_machine_follows_the_server_through_a_restart_with_other_settings(tmp_path):
    need_redis()
    flag, data = f"--admit-workers=127.0.0.1:{(port := free_port())}", tmp_path / "data"

    def play(server):
        with Client(server.url) as client:
            client.register("Organiser")
            terms = {"entrants": ["bot:greedy", "bot:random"], "matches_per_pairing": 2}
            cup = client.request("POST", "/v1/tournaments", json=terms)["id"]
            wait_for(lambda: client.tournaments.get(cup).over, "the tournament")

    with serve(tmp_path, flag) as first:
        # As Notepad would save it.
        text = (data / "machines/invitation.txt").read_text()
        (copy := tmp_path / "my invitation.txt").write_text(text, "utf-8-sig", newline="\r\n")
        machine = Process(tmp_path, [*CARDHOCKEY, "join", copy, "--background-workers=1"])
        machine.wait_for_output("Joined")
    with machine:
        with serve(tmp_path, flag, env={"CARDHOCKEY_KEY_PREFIX": "other"}) as second:
            play(second)
        with serve(tmp_path), pytest.raises(ConnectionRefusedError):
            socket.create_connection(("127.0.0.1", port))
    assert "Traceback" not in first.output + machine.output


@pytest.mark.slow
def test_a_final_gives_the_same_grades_with_a_machine_killed_and_one_cut_off(tmp_path, guest):
    need_redis()
    done = run_apart("tests.server.final_on_machines", tmp_path, capture_output=True)
    assert done.returncode == 0, done.stdout + done.stderr

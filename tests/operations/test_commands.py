"""The operator's commands, on the data folder of a running `serve`."""

import json

import pytest

from tests.processes import cardhockey, serve, wait_for
from tests.server.playing import Player

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("serve")


@pytest.fixture(scope="module")
def service(folder, guest):
    env = {"CARDHOCKEY_OPEN_REGISTRATION": "off", "CARDHOCKEY_UPLOADS": "on"}  # a ladder needs them
    with serve(folder, "--background-workers=1", env=env) as service:
        yield service


@pytest.fixture
def run(service, folder):
    def run(*arguments, status=0):
        done = cardhockey(*arguments, "--data-dir", folder / "data")
        assert done.returncode == status, done.stderr
        assert "Traceback" not in done.stderr
        return done.stderr if status else done.stdout

    return run


@pytest.fixture
def ada(service, run):
    made = json.loads(run("admin", "add-player", "  Ada  Lovelace "))
    ada = Player(service.http, token=made["token"])
    ada.id = made["id"]
    return ada


def test_with_registration_closed_the_operator_issues_and_takes_away(service, run, ada):
    assert service.http.post("/v1/players", json={"name": "Eve"}).status_code == 403
    assert ada.get("/v1/me").json()["name"] == "Ada Lovelace"
    listed = [json.loads(line) for line in run("admin", "players", "LOVE").splitlines()]
    assert {"id": ada.id, "name": "Ada Lovelace"} in listed
    match = ada.create()

    issued = json.loads(run("admin", "issue-token", f" player:{ada.id}", "--revoke-others"))
    assert ada.get("/v1/me").status_code == 401
    renewed = Player(service.http, token=issued["token"])
    assert renewed.get("/v1/me").json()["id"] == ada.id

    assert "Aborted" in run("admin", "remove-player", ada.id, status=1)
    run("admin", "remove-player", ada.id, "--yes")
    assert renewed.get("/v1/me").status_code == 401
    wait_for(lambda: service.http.get(match).json()["status"] == "finished")
    assert "No player has that id" in run("admin", "issue-token", ada.id, status=1)


@pytest.mark.parametrize(
    ("kind", "terms"), [("tournament", {"entrants": ["bot:random", "bot:greedy"]}), ("ladder", {})]
)
def test_the_operator_removes_an_event(service, run, ada, kind, terms):
    path = f"/v1/{kind}s/{ada.post(f'/v1/{kind}s', {'name': 'Spam', **terms}).json()['id']}"
    removed = json.loads(run("admin", f"remove-{kind}", service.url + path, "--yes"))
    assert removed["name"] == "Spam"
    assert ada.get(path).status_code == 404


def test_a_live_service_is_backed_up_and_restored(service, run, ada, tmp_path):
    file, match = tmp_path / "backup.ndjson.gz", ada.create()
    then = ada.await_turn(match)
    assert "Saved " in run("backup", file)
    ada.move(match)

    assert "--replace" in run("restore", file, status=1)
    assert "Restored " in run("restore", file, "--replace")

    assert ada.get(match).json() == then
    assert ada.move(match)["version"] < ada.await_turn(match)["version"]

    # And into a new folder with no service and no Redis, whose store is started for the while.
    elsewhere = ("--data-dir", tmp_path / "elsewhere")
    assert cardhockey("restore", file, *elsewhere, embedded=True).returncode == 0
    assert ada.id in cardhockey("admin", "players", *elsewhere, embedded=True).stdout


def test_a_backup_of_a_mistyped_folder_is_refused(tmp_path):
    done = cardhockey("backup", tmp_path / "backup", "--data-dir", tmp_path / "typo")
    assert (done.returncode, list(tmp_path.iterdir())) == (1, [])
    assert "There is no Card Hockey data" in done.stderr

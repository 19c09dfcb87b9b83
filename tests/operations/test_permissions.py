"""The service under exactly the ACL that the docs give."""

import json
import re
from pathlib import Path

import pytest
from websockets.sync.client import connect as open_socket

import cardhockey as package
from cardhockey.config import Config
from cardhockey.store import requirements
from cardhockey.store.connection import connect
from tests.docs.examples import ROOT, run_page
from tests.processes import SCRAPER, WITH_METRICS, RedisServer, cardhockey, serve, wait_for
from tests.server.playing import Player

PAGE = (ROOT / "docs/redis.md").read_text(encoding="utf-8")
ACL = re.search("```text\n(ACL SETUSER hockey.*?)```", PAGE, re.DOTALL)[1].split()
ALLOWED = {rule[1:].upper() for rule in ACL if rule.startswith("+")}
OPTIONAL = {"INFO", "CONFIG", "CLIENT"}


@pytest.fixture(scope="module")
def store(tmp_path_factory):
    with RedisServer(tmp_path_factory.mktemp("redis")) as store:
        store.limited = store.url.replace("//", "//hockey:PASSWORD@").replace("/0", "/2")
        yield store


@pytest.fixture
def admin(store):
    with store.client() as db:
        db.execute_command(*ACL)
        db.acl_log_reset()
        yield db


def test_the_acl_has_every_command_that_the_store_names(admin):
    assert requirements.NEEDED.keys() | {"MULTI", "EXEC", "WATCH", "SELECT", "WAIT"} == ALLOWED
    folder, stores = Path(package.__file__).parent, ("**/store/*.py", "*/store.py", "store/lua/*")
    source = "".join(each.read_text() for pattern in stores for each in folder.glob(pattern))
    source = source.replace("'PUBSUB', 'NUMSUB'", "'PUBSUB|NUMSUB'")  # as an ACL names it
    words = set(re.findall(r"""["']([A-Z]+)["']""", source))
    commands = {name.decode().upper() for name, *_ in admin.execute_command(b"COMMAND")}
    others = {"READONLY", "SENTINEL"}  # an error, and not the primary's
    assert words & commands - ALLOWED <= OPTIONAL | others


@pytest.mark.parametrize(
    ("rules", "named"),
    [
        (["-zadd", "-blmove"], "ZADD, BLMOVE."),
        (["resetchannels"], "SUBSCRIBE, PUBLISH."),
        (["resetkeys", "~cardhockey*"], "the keys rq:*."),
        (["-multi"], "MULTI."),
    ],
)
def test_what_is_denied_is_named_and_nothing_is_run(store, admin, rules, named):
    changes = admin.info()["rdb_changes_since_last_save"]
    with connect(store.limited) as db:
        assert requirements.permissions(db, Config()).level == "ok"
        admin.acl_deluser("hockey")
        admin.execute_command(*ACL, *rules)
        assert requirements.permissions(db, Config()).found.endswith(named)
    assert admin.info()["rdb_changes_since_last_save"] == changes


@pytest.mark.slow
def test_the_whole_product_runs_with_nothing_more(store, admin, tmp_path, guest):
    env = {
        "REDIS_URL": store.limited,
        "CARDHOCKEY_UPLOADS": "on",
        "CARDHOCKEY_LADDER_PAIRS_TO_SETTLE": "1",
        "CARDHOCKEY_LADDER_FINAL_MATCHES": "2",
        "CARDHOCKEY_RETENTION_DAYS": "1",
    }
    with serve(tmp_path, "--background-workers=1", env=env | WITH_METRICS) as service:
        ada = Player(service.http)
        address = service.url.replace("http", "ws") + "/v1/me/socket"
        with open_socket(address, additional_headers=ada.headers, proxy=None) as socket:
            match = ada.create(turn_seconds=600)
            wait_for(lambda: json.loads(socket.recv(60))["type"] == "turn")
        ada.move(match)
        assert ada.post(f"{match}/moves", {"type": "resign"}).is_success
        exports = ("matches.ndjson", "matches.csv", "plays.csv", "statistics")
        reads = ("/v1/me/events", "/v1/me/matches", f"{match}/replay")
        for path in (*reads, *(f"/v1/players/me/{each}" for each in exports)):
            assert ada.get(path).is_success, path
        assert "redis_up 1" in service.http.get("/metrics", headers=SCRAPER).text
        # Rosters, uploads, a ladder, its final and the grades.
        course = (ROOT / "docs/course.md").read_text(encoding="utf-8")
        run_page(course, tmp_path, service.url, tmp_path)
        backup = tmp_path / "backup"
        for command in (("backup", backup), ("restore", backup, "--replace"), ("doctor",)):
            done = cardhockey(*command, env=env)
            assert done.returncode == 0, done.stdout + done.stderr
        assert service.http.delete("/v1/me", headers=ada.headers).is_success
    denied = {entry["object"].partition("|")[0].upper() for entry in admin.acl_log(128)}
    assert denied == OPTIONAL
    assert not re.search("Traceback|Warning:|PASSWORD", service.output)

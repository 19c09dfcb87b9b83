"""The nginx set-up of docs/operations.md, with only its addresses and paths changed."""

import json
import re
import ssl
from pathlib import Path

import httpx
import pytest
from websockets.sync.client import connect

from tests.needs import need_program
from tests.operations.certificates import self_signed
from tests.processes import Process, free_port, serve, wait_for
from tests.serve.playing import Player
from tests.sockets import first_move

GUIDE = (Path(__file__).parents[2] / "docs/operations.md").read_text()


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("nginx")


@pytest.fixture(scope="module")
def identity(folder):
    return self_signed(folder)


@pytest.fixture(scope="module")
def trust(identity):
    return lambda: ssl.create_default_context(cafile=identity[0])


@pytest.fixture(scope="module")
def http(folder, identity, trust):
    nginx, port, (certificate, key) = need_program("nginx"), free_port(), identity
    env = {"CARDHOCKEY_TRUSTED_PROXIES": "1", "CARDHOCKEY_REGISTRATIONS_PER_HOUR": "3"}
    with serve(folder, "--live-workers=0", env=env) as service:
        site = re.search(r"```nginx\n(.*?)```", GUIDE, re.DOTALL)[1]
        for theirs, ours in {
            "127.0.0.1:8000": service.url.removeprefix("http://"),
            "listen 443": f"listen 127.0.0.1:{port}",
            "/etc/ssl/hockey/fullchain.pem": certificate,
            "/etc/ssl/hockey/key.pem": key,
            "/var/log/nginx": folder,
        }.items():
            site = site.replace(theirs, str(ours))
        kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        temporary = "".join(f"{kind}_temp_path {folder}/{kind};" for kind in kinds)
        (folder / "nginx.conf").write_text(
            f"daemon off; master_process off; pid {folder}/nginx.pid; error_log stderr;"
            f"events {{}} http {{ {temporary} {site} }}"
        )
        url = f"https://127.0.0.1:{port}"
        with (
            Process(folder, [nginx, "-e", "stderr", "-c", folder / "nginx.conf"]) as proxy,
            httpx.Client(base_url=url, verify=trust(), timeout=60, trust_env=False) as client,
        ):
            proxy.wait_for((folder / "nginx.pid").exists, "listening")
            yield client


def test_a_stream_passes_event_by_event_and_its_ticket_is_not_logged(http, folder):
    ada = Player(http)
    match = ada.create(seats=["me"] * 4)
    ticket = ada.post(f"{match}/tickets").json()
    with http.stream("GET", ticket["url"], headers={"Accept": "text/event-stream"}) as stream:
        lines = stream.iter_lines()
        for _ in range(3):
            assert f"id: {ada.move(match)['version']}" in lines
    log = folder / "hockey.log"
    wait_for(lambda: f"{match}/events" in log.read_text())
    assert ticket["ticket"] not in log.read_text()


def test_the_socket_passes_and_its_ticket_is_not_logged(http, trust, folder):
    ada = Player(http)
    ada.create(seats=["me"] * 4)
    ticket = ada.post("/v1/me/tickets").json()
    url = f"wss://127.0.0.1:{http.base_url.port}{ticket['url']}"
    with connect(url, ssl=trust(), proxy=None, open_timeout=60) as socket:
        heard = iter(lambda: json.loads(socket.recv(60)), None)
        view = next(heard)["match"]
        socket.send(json.dumps({"type": "move", "id": 1, **first_move(view)}))
        answer = next(each for each in heard if each.get("id") == 1)
        assert (answer["type"], answer["version"]) == ("accepted", view["version"] + 1)
    log = folder / "hockey.log"
    wait_for(lambda: "/v1/me/socket 101" in log.read_text())
    assert ticket["ticket"] not in log.read_text()


def test_metrics_stay_inside(http):
    assert http.get("/metrics").status_code == 404


def test_a_client_cannot_choose_the_address_that_it_is_counted_under(http):
    claims = ({"X-Forwarded-For": f"203.0.113.{number}"} for number in range(4))
    answers = [http.post("/v1/players", json={"name": "Eve"}, headers=each) for each in claims]
    assert answers[-1].status_code == 429

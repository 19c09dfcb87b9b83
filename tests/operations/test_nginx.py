"""The service behind nginx. tests/web/test_sub_path.py puts it at a sub-path."""

import json
import ssl

import httpx
import pytest
from websockets.sync.client import connect

from tests.operations.certificates import self_signed
from tests.operations.nginx import nginx
from tests.processes import free_port, serve, wait_for
from tests.server.playing import Player
from tests.sockets import first_move

pytestmark = pytest.mark.slow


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
    env = {"CARDHOCKEY_TRUSTED_PROXIES": "1", "CARDHOCKEY_REGISTRATIONS_PER_HOUR": "3"}
    url = f"https://127.0.0.1:{(port := free_port())}"
    with (
        serve(folder, "--live-workers=0", env=env) as service,
        nginx(folder, service, port, identity),
        httpx.Client(base_url=url, verify=trust(), timeout=60, trust_env=False) as client,
    ):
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

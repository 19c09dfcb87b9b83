import json
import os
import re
import signal
import socket
import stat
from http.client import HTTPResponse
from ipaddress import IPv4Address
from urllib.parse import urlsplit

import httpx
import pytest

from cardhockey.server.addresses import listening, reachable
from tests.needs import missing
from tests.processes import cardhockey, serve, wait_for
from tests.server.playing import Player


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """Too long for a socket's path, and with what a shell or a URL would trip on."""
    return tmp_path_factory.mktemp("serve") / ("Zoë's games #1 100%? " + "x" * 100)


@pytest.fixture(scope="module")
def service(folder):
    with serve(folder, "--background-workers=1", env={"CARDHOCKEY_LAN": "on"}) as service:
        yield service


def test_the_banner_says_where_the_data_is_and_gives_a_request_that_works(service, folder):
    assert str(folder / "data") in service.output
    url, body = re.search(r"curl (\S+) -d '(.*)'", service.output).groups()
    as_curl = {"Content-Type": "application/x-www-form-urlencoded"}
    assert service.http.post(url, content=body, headers=as_curl).json()["token"]


def test_only_its_owner_can_reach_the_data(service, folder):
    data = folder / "data"
    assert (data / "redis.sock").is_socket()
    for path in (data, *data.rglob("*")):
        assert stat.S_IMODE(path.stat().st_mode) & 0o077 == 0, path


def test_the_address_for_phones_answers(service):
    found = re.search(r"Phones +(http\S+)", service.output) or missing("there is no network")
    assert not IPv4Address(urlsplit(found[1]).hostname).is_loopback
    assert service.http.get(f"{found[1]}/v1/server").json()["public_url"] == found[1]


def test_phones_are_sent_to_the_real_network_rather_than_a_bridge():
    loopback, bridge, wifi = map(IPv4Address, ("127.0.0.1", "172.17.0.1", "192.168.1.7"))
    assert reachable({"lo": loopback, "docker0": bridge, "wlan0": wifi}) == [wifi]
    assert reachable({"lo": loopback, "br-lan": bridge}) == [bridge]
    assert reachable({"lo": loopback}) == []


def test_a_connection_made_before_the_api_is_up_sends_without_delay():
    with (
        listening("127.0.0.1", 0, 1) as [listener],
        socket.create_connection(listener.getsockname()),
        listener.accept()[0] as accepted,
    ):
        assert accepted.getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY)


def test_background_workers_give_way_to_live_ones(service):
    live, background = (
        os.getpriority(os.PRIO_PROCESS, service.descendants(f"workers {queue}")[0].pid)
        for queue in ("live", "background")
    )
    assert background == min(live + 10, 19)


def test_a_second_serve_on_the_folder_is_refused(service, folder):
    second = cardhockey("serve", "--port=0", "--data-dir", folder / "data")
    [line] = second.stderr.splitlines()
    assert second.returncode == 1
    assert f"(process {service.popen.pid} on " in line
    assert service.http.get("/readyz").status_code == 200


def answer_to(service, sent):
    with socket.create_connection(("127.0.0.1", urlsplit(service.url).port)) as client:
        client.sendall(sent)
        reply = HTTPResponse(client)
        reply.begin()
        return reply, reply.read()


@pytest.mark.parametrize(
    ("sent", "status"),
    [
        (b"GET /?ticket=SECRET" + b"x" * 5_000 + b" HTTP/1.1\r\n\r\n", 414),
        (b"GET / HTTP/1.1\r\nAuthorization: Bearer SECRET" + b"x" * 9_000 + b"\r\n\r\n", 431),
        (b"GET / HTTP/1.1\r\n%b\r\n" % b"".join(b"X-%d: SECRET\r\n" % n for n in range(101)), 431),
    ],
    ids=["long URL", "long header", "many headers"],
)
def test_too_large_a_head_gets_the_usual_error_format_and_is_not_logged(service, sent, status):
    reply, body = answer_to(service, sent)
    assert reply.headers["Content-Type"] == "application/problem+json"
    assert json.loads(body).keys() == service.http.get("/v1/nothing").json().keys()
    assert json.loads(body)["status"] == reply.status == status
    assert "SECRET" not in service.output


@pytest.mark.parametrize(
    ("sent", "status"),
    [
        (b"GET /?ticket=SECRET" + b"x" * 9_000 + b" HTTP/1.1\r\n\r\n", 414),
        (b"GET / HTTP/1.1\r\nAuthorization: Bearer SECRET" + b"x" * 17_000 + b"\r\n\r\n", 431),
        (b"GET / HTTP/1.1\r\nAuthorization Bearer SECRET\r\n\r\n", 400),
        (b"GET /?ticket=SECRET and more\r\n\r\n", 400),
    ],
    ids=["huge URL", "huge header", "bad header", "bad request line"],
)
def test_what_gunicorn_refuses_is_not_logged(service, sent, status):
    assert answer_to(service, sent)[0].status == status
    assert "SECRET" not in service.output


def test_play_goes_on_after_every_child_is_killed(service):
    children = [each for each in service.descendants() if each.parent == service.popen.pid]
    for child in children:
        os.kill(child.pid, signal.SIGKILL)
    wait_for(lambda: service.output.count("Starting it again") == 4)
    service.http = httpx.Client(base_url=service.url, timeout=60, trust_env=False)
    wait_for(lambda: service.http.get("/readyz").is_success)
    ada = Player(service.http)
    match = ada.create()
    assert ada.move(match)["version"] < ada.await_turn(match)["version"]

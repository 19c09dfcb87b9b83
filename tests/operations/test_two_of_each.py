"""Two APIs and two workers on one Redis."""

import os
import signal
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from itertools import cycle
from types import SimpleNamespace

import pytest
from prometheus_client.parser import text_string_to_metric_families

from tests.processes import SCRAPER, WITH_METRICS, RedisServer, api, living, wait_for, worker
from tests.server.playing import Player

pytestmark = pytest.mark.slow

# The first time that it is asked, it says which process it runs in and thinks for ever.
STALLING_BOT = """
import os, pathlib, time
from cardhockey.bots.base import Bot

class Stalling(Bot):
    def choose(self, view, rng):
        note = pathlib.Path({note!r})
        if not note.exists():
            note.write_text(str(os.getpid()))
            time.sleep(600)
        return view.legal_moves[0]
"""


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    folder, bots = tmp_path_factory.mktemp("cluster"), tmp_path_factory.mktemp("bots")
    (bots / "stalling.py").write_text(STALLING_BOT.format(note=str(folder / "note")))
    env = {"CARDHOCKEY_BOTS_DIR": str(bots), "CARDHOCKEY_BOT_MOVE_SECONDS": "600"}
    env |= WITH_METRICS
    with ExitStack() as stack:
        url = stack.enter_context(RedisServer(folder)).url
        workers = stack.enter_context(worker(folder, url, "--live-workers=2", env=env))
        first = stack.enter_context(api(folder, url, "--api-processes=2", env=env))
        second = stack.enter_context(api(folder, url, env=env))
        yield SimpleNamespace(apis=(first, second), workers=workers, note=folder / "note")


def race(requests):
    start = threading.Barrier(len(requests))

    def send(request):
        player, path, body = request
        start.wait()
        return player.post(path, body)

    with ThreadPoolExecutor(len(requests)) as threads:
        return list(threads.map(send, requests))


def test_fifty_different_moves_at_one_version_append_exactly_one(cluster):
    ada = Player(cluster.apis[0].http)
    match = ada.create(seats=["me"] * 4)
    view = ada.get(match).json()
    plays = [
        {"type": "play", "seat": seat["seat"], "card": card, "version": view["version"]}
        for seat in view["seats"]
        for card in seat["hand"]
    ][:50]
    assert sum(play["seat"] == view["turn"] for play in plays) == 13

    doors = cycle(cluster.apis)
    answers = race([(ada.at(next(doors)), f"{match}/moves", play) for play in plays])

    assert Counter(answer.status_code for answer in answers) == {200: 1, 409: 49}
    [accepted] = [answer.json() for answer in answers if answer.is_success]
    assert ada.events(match)[view["version"] :] == accepted["events"]


def test_twenty_joins_fill_each_seat_once_and_deal_once(cluster):
    doors = cycle(cluster.apis)
    host, *guests = [Player(next(doors).http, f"Player {n}") for n in range(21)]
    match = host.create(seats=["open"] * 4)

    answers = race([(guest, f"{match}/join", None) for guest in guests])

    assert Counter(answer.status_code for answer in answers) == {200: 4, 409: 16}
    admitted = {
        guest.id for guest, answer in zip(guests, answers, strict=True) if answer.is_success
    }
    assert {seat["player"]["id"] for seat in host.get(match).json()["seats"]} == admitted
    types = Counter(event["type"] for event in host.events(match))
    assert (types["seat_filled"], types["cards_dealt"]) == (4, 1)


def test_a_move_at_one_api_wakes_a_follower_at_the_other(cluster):
    first, second = cluster.apis
    ada = Player(first.http)
    match = ada.create(seats=["me"] * 4)
    with second.http.stream("GET", f"{match}/events", headers={"Accept": "text/event-stream"}) as s:
        version = ada.move(match)["version"]
        assert f"id: {version}" in s.iter_lines()


def test_a_match_moves_again_after_its_worker_is_killed_in_mid_job(cluster):
    ada = Player(cluster.apis[0].http)
    match = ada.create(seats=["bot:counter", "bot:counter", "me", "bot:stalling"])
    stalled_at = ada.move(match)["version"]
    thinker = int(wait_for(lambda: cluster.note.exists() and cluster.note.read_text()))
    parent_of = {each.pid: each.parent for each in living()}
    holder = parent_of[parent_of[thinker]]  # a seat is forked from the process that loaded its bot
    assert holder in [each.pid for each in cluster.workers.descendants("cardhockey_workers")]
    assert metrics(cluster.apis[1])["cardhockey_oldest_due_seconds", "hosted"] > 0
    assert ada.get(match).json()["version"] == stalled_at

    os.kill(holder, signal.SIGKILL)
    killed = time.monotonic()

    wait_for(lambda: ada.get(match).json()["version"] > stalled_at)
    assert time.monotonic() - killed < 10
    wait_for(lambda: thinker not in [each.pid for each in living()], "the bot's process to end")


def metrics(front):
    families = text_string_to_metric_families(front.http.get("/metrics", headers=SCRAPER).text)
    samples = [sample for family in families for sample in family.samples]
    return {(s.name, *(s.labels[k] for k in sorted(s.labels))): s.value for s in samples}


def test_metrics_add_up_the_processes_of_an_api(cluster):
    front = cluster.apis[0]
    processes = front.descendants("http_server")[2:]  # each is under a gunicorn of its own
    for number in range(40):  # on a new connection each time, so that each takes some
        url = f"/v1/matches/unknown{number}/replay"
        assert front.http.get(url, headers={"Connection": "close"}).status_code == 404

    found = metrics(front)
    route = "/v1/matches/{match_id}/replay"
    assert len(processes) == 2
    assert found["cardhockey_requests_total", "GET", route, "404"] == 40
    assert found["cardhockey_request_seconds_count", "GET", route] == 40
    assert found["cardhockey_redis_up",] == 1
    assert ("cardhockey_queue_depth", "background") in found
    assert found["cardhockey_worker_alive", "background"] == 0
    assert "unknown" not in repr(found)

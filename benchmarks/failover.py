"""What a failover loses, with and without waiting for replicas: python -m benchmarks.failover

It writes through a failover among three servers and three Sentinels, and counts what is lost.
In the crash, the primary is cut off from its replicas, and dies a second later.
"""

import statistics
import tempfile
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from itertools import count, pairwise
from pathlib import Path

import click

from tests.operations.failovers import Watched
from tests.processes import api, wait_for
from tests.server.playing import Player

CLIENTS, MOVES_A_MATCH, PAUSE_SECONDS = 4, 4, 0.02
COLUMNS = "{:10}{:>6}{:>14}{:>7}{:>12}{:>14}"


def planned(store):
    old = store.fail_over()
    with store.client(old) as db:
        wait_for(lambda: db.info()["role"] == "slave", "the old primary to step down")


def crash(store):
    """The primary loses its replicas, and dies a second later."""
    old, replicas = store.primary(), store.replicas()
    for port in replicas:
        store.cut_off(port)
    time.sleep(1)
    store.servers[old].kill()
    for port in replicas:
        store.reconnect(port)
    wait_for(lambda: store.primary() != old, "a new primary")


class Client:
    """It makes matches and moves, and sends each request again until it is acknowledged."""

    def __init__(self, http, stop):
        self._player, self._stop = Player(http), stop
        self.acknowledged = []  # when, how long it took, the match, and its last event

    def play(self):
        for number in count():
            view = self._send("/v1/matches", {"seats": ["me"] * 4}, str(number))
            for _ in range(MOVES_A_MATCH):
                if view:
                    move = view["legal_moves"][0] | {"version": view["version"]}
                    view = self._send(f"/v1/matches/{view['id']}/moves", move)
            if self._stop.is_set():
                return

    def count_lost(self):
        def version_of(match):
            answer = self._player.get(f"/v1/matches/{match}")
            assert answer.status_code in (200, 404), answer.text
            return answer.json().get("version", 0)

        stored = {match: version_of(match) for match in {each[2] for each in self.acknowledged}}
        return sum(version > stored[match] for *_, match, version in self.acknowledged)

    def _send(self, path, body, key=None):
        """None if it is refused, as a move is when the one before it was lost."""
        headers = self._player.headers | ({"Idempotency-Key": key} if key else {})
        while not self._stop.wait(PAUSE_SECONDS):
            began = time.monotonic()
            answer = self._player.http.post(path, json=body, headers=headers)
            if answer.is_success:
                view, now = answer.json().get("match") or answer.json(), time.monotonic()
                self.acknowledged.append((now, now - began, view["id"], view["version"]))
                return view
            if answer.status_code != 503:
                break
        return None


def measure(fault, wait):
    env = {
        "CARDHOCKEY_WAIT_FOR_REPLICAS": "" if wait == "default" else wait,
        "CARDHOCKEY_RATE_LIMITS": "off",
    }
    stop = threading.Event()
    with (
        tempfile.TemporaryDirectory() as folder,
        Watched(Path(folder), replicas=2, sentinels=3, down_after_ms=2_000) as store,
        api(folder, store.url, env=env) as front,
        ThreadPoolExecutor(CLIENTS) as threads,
    ):
        clients = [Client(front.http, stop) for _ in range(CLIENTS)]

        def await_writes(each):
            marks = {client: len(client.acknowledged) + each for client in clients}
            wait_for(lambda: all(len(c.acknowledged) >= n for c, n in marks.items()), "writes")

        playing = [threads.submit(client.play) for client in clients]
        try:
            await_writes(50)
            usual = statistics.median(each[1] for c in clients for each in c.acknowledged)
            fault(store)
            await_writes(20)
        finally:
            stop.set()
        for each in playing:
            each.result()
        lost = sum(client.count_lost() for client in clients)
    times = sorted(each[0] for client in clients for each in client.acknowledged)
    pause = max(later - earlier for earlier, later in pairwise(times))
    return len(times), lost, f"{pause:.1f} s", f"{usual * 1000:.1f} ms"


@click.command(help=__doc__)
@click.option("--only", type=click.Choice(["planned", "crash"]), help="Leave the other fault out.")
def main(only):
    click.echo(COLUMNS.format("Failover", "Wait", "Acknowledged", "Lost", "Pause", "Usual write"))
    for fault in (planned, crash):
        for wait in ("default", "0") if only in (None, fault.__name__) else ():
            click.echo(COLUMNS.format(fault.__name__, wait, *measure(fault, wait)))


if __name__ == "__main__":
    main()

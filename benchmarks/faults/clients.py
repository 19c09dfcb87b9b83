"""Clients that play on through every fault, and the ledger of what they were told."""

import secrets
import time
from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple

import httpx

GIVE_UP_SECONDS = 120
SEATS = ("me", "me", "open", "bot:counter", "bot:random")


class Acknowledged(NamedTuple):
    match: str
    events: list


@dataclass
class Ledger:
    matches: dict = field(default_factory=dict)  # by id, the seats that clients play
    tournaments: dict = field(default_factory=dict)  # by id, how many matches each has played
    moves: list = field(default_factory=list)
    failures: list = field(default_factory=list)  # answers that no fault excuses
    resends: Counter = field(default_factory=Counter)
    longest_wait: float = 0.0  # for any one match to move


class Failure(Exception):
    pass


class Client:
    def __init__(self, urls, ledger, chance):
        self._urls, self._ledger, self._chance = urls, ledger, chance
        self._http = httpx.Client(timeout=20, trust_env=False)

    def play_until(self, closing):
        try:
            names = ("Host", "Guest")
            tokens = [self.send("POST", "/v1/players", None, {"name": n})["token"] for n in names]
            while not closing.is_set():
                self._play(*tokens)
        except Exception as error:
            self._ledger.failures.append(f"A client gave up: {error!r}")
        finally:
            self._http.close()

    def send(self, method, path, token, body=None, *, keyed=False):
        """Send the same request, to one API and another, until it is answered."""
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        if keyed:
            headers["Idempotency-Key"] = secrets.token_hex(16)
        deadline = time.monotonic() + GIVE_UP_SECONDS
        while time.monotonic() < deadline:
            url = secrets.choice(self._urls) + path
            try:
                answer = self._http.request(method, url, json=body, headers=headers)
            except httpx.TransportError:
                self._ledger.resends["no answer"] += 1
            else:
                if answer.is_success:
                    return answer.json()
                if answer.status_code != 503 or "Retry-After" not in answer.headers:
                    raise Failure(answer.status_code, method, path, answer.text)
                self._ledger.resends["503"] += 1
            time.sleep(0.1)
        raise Failure(None, method, path, "never answered")


class Organiser(Client):
    """Holds one tournament of house bots after another."""

    def _play(self, host, _):
        entrants = ["bot:random", "bot:greedy", "bot:counter"]
        kind = self._chance.choice(("round_robin", "swiss", "knockout"))
        terms = {"format": kind, "entrants": entrants, "matches_per_pairing": 6}
        view = self.send("POST", "/v1/tournaments", host, terms, keyed=True)
        path, deadline = f"/v1/tournaments/{view['id']}", time.monotonic() + GIVE_UP_SECONDS
        while view["status"] != "finished":
            if time.monotonic() > deadline:
                raise Failure(None, "GET", path, f"stuck after {view['played']} matches")
            time.sleep(2)
            played, view = view["played"], self.send("GET", path, None)
            if view["played"] > played:
                deadline = time.monotonic() + GIVE_UP_SECONDS
        self._ledger.tournaments[view["id"]] = view["played"]


class Table(Client):
    """Two players, who play one match after another with and against bots."""

    def _play(self, host, guest):
        seats = ["me", *self._chance.choices(SEATS, k=3)]
        self._chance.shuffle(seats)
        terms = {"ruleset": self._chance.choice(("classic", "pub")), "seats": seats}
        view = self.send("POST", "/v1/matches", host, terms, keyed=True)
        path = f"/v1/matches/{view['id']}"
        holders = {n: host if kind == "me" else guest for n, kind in enumerate(seats)}
        holders = {n: token for n, token in holders.items() if not seats[n].startswith("bot:")}
        self._ledger.matches[view["id"]] = set(holders)
        for seat in (n for n, kind in enumerate(seats) if kind == "open"):
            view = self.send("POST", f"{path}/join", guest, {"seat": seat})

        moved_at, version = time.monotonic(), view["version"]
        while view["status"] == "playing":
            view = self._step(path, holders, view)
            waited = time.monotonic() - moved_at
            self._ledger.longest_wait = max(self._ledger.longest_wait, waited)
            if view["version"] > version:
                moved_at, version = time.monotonic(), view["version"]
            elif waited > GIVE_UP_SECONDS:
                raise Failure(None, "GET", path, f"stuck at version {version}")

    def _step(self, path, holders, view):
        """Make a move if either player has one, or else wait for the bots. Returns a later view."""
        turn, skippy = view["turn"], view.get("skippy")
        if view["legal_moves"]:
            return self._move(path, holders[view["legal_moves"][0]["seat"]], view)
        for token in dict.fromkeys(holders[seat] for seat in (skippy, turn) if seat in holders):
            view = self.send("GET", path, token)
            if view["legal_moves"]:
                return self._move(path, token, view)
        if view["status"] == "playing" and view["turn"] not in holders:
            self.send("GET", f"{path}/events?after={view['version']}&wait=5", None)
        return self.send("GET", path, holders[min(holders)])

    def _move(self, path, token, view):
        move = self._chance.choice(view["legal_moves"]) | {"version": view["version"]}
        # A move's version alone makes it safe to send again. Half of them have a key as well.
        keyed = self._chance.random() < 0.5
        try:
            answer = self.send("POST", f"{path}/moves", token, move, keyed=keyed)
        except Failure as failure:
            if failure.args[0] == 409 and move["type"] == "clean_ice":
                return self.send("GET", path, token)  # a bot dealt first, as it may
            raise
        self._ledger.moves.append(Acknowledged(view["id"], answer["events"]))
        return answer["match"]

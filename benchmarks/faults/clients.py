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
class Feed:
    """What one account has read of its feed, and the notices that it must get exactly once."""

    cursor: str = ""
    read: list = field(default_factory=list)
    expected: list = field(default_factory=list)  # a kind, and the id of what it is about

    def hear(self, notice):
        self.read.append(notice)
        self.cursor = notice["cursor"]


@dataclass
class Ledger:
    matches: dict = field(default_factory=dict)  # by id, the seats that clients play
    tournaments: dict = field(default_factory=dict)  # by id, how many matches each has played
    moves: list = field(default_factory=list)
    heard: dict = field(default_factory=dict)  # by match, the events that came over a socket
    feeds: dict = field(default_factory=dict)  # by token
    uploads: dict = field(default_factory=dict)  # by id, the file
    ladders: dict = field(default_factory=dict)  # by id, the submissions that were entered
    migrated: dict = field(default_factory=dict)  # by match, a digest from before the upgrade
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
            tokens = [self.register(name) for name in ("Host", "Guest")]
            while not closing.is_set():
                self._play(*tokens)
            for token in tokens:
                self.read_feed(token)
        except Exception as error:
            self._ledger.failures.append(f"A client gave up: {error!r}")
        finally:
            self._http.close()

    def register(self, name):
        token = self.send("POST", "/v1/players", None, {"name": name})["token"]
        self._ledger.feeds[token] = Feed()
        return token

    def expect(self, token, kind, subject):
        self._ledger.feeds[token].expected.append((kind, subject))

    def read_feed(self, token):
        feed = self._ledger.feeds[token]
        while notices := self.send("GET", f"/v1/me/events?after={feed.cursor}", token)["items"]:
            for notice in notices:
                feed.hear(notice)

    def send(self, method, path, token, body=None, *, keyed=False):
        """Send the same request, to one API and another, until it is answered."""
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        if keyed:
            headers["Idempotency-Key"] = secrets.token_hex(16)
        sent = {"content" if isinstance(body, bytes) else "json": body}
        deadline = time.monotonic() + GIVE_UP_SECONDS
        while time.monotonic() < deadline:
            url = secrets.choice(self._urls) + path
            try:
                answer = self._http.request(method, url, headers=headers, **sent)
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
        self._see_out(self.send("POST", "/v1/tournaments", host, terms, keyed=True)["id"], host)

    def _see_out(self, tournament, organiser):
        path = f"/v1/tournaments/{tournament}"
        view = self._await(path, lambda view: view["status"] == "finished")
        self._ledger.tournaments[tournament] = view["played"]
        self.expect(organiser, "tournament_ended", tournament)
        self.read_feed(organiser)

    def _await(self, path, condition):
        """The view once it meets the condition. It may take long, but must not stand still."""
        played, deadline = None, 0
        while not condition(view := self.send("GET", path, None)):
            if view["played"] != played:
                played, deadline = view["played"], time.monotonic() + GIVE_UP_SECONDS
            if time.monotonic() > deadline:
                raise Failure(None, "GET", path, f"stuck after playing {played}")
            time.sleep(2)
        return view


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
        for token in set(holders.values()):
            self.expect(token, "match_started", view["id"])
            self.expect(token, "match_ended", view["id"])
            self.read_feed(token)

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


STUDENTS = 2
BOT = """from cardhockey.bots import Bot

class Entry(Bot):  # {mark}
    def choose(self, view, rng):
        return view.legal_moves[{index}]
"""


class Course(Organiser):
    def _play(self, teacher, _):
        terms = {"registration": "open", "house_bots": ["bot:greedy"]}
        ladder = self.send("POST", "/v1/ladders", teacher, terms, keyed=True)["id"]
        path = f"/v1/ladders/{ladder}"
        entries = self._ledger.ladders[ladder] = []
        students = [self.register("Student") for _ in range(STUDENTS)]
        for student in students * 2:  # the second version replaces the first
            file = BOT.format(mark=secrets.token_hex(8), index=self._chance.choice((0, -1)))
            upload = self.send("POST", "/v1/me/submissions?ruleset=classic", student, file.encode())
            self._ledger.uploads[upload["id"]] = file.encode()
            self.expect(student, "submission_accepted", upload["id"])
            self.send("POST", f"{path}/entries", student, {"submission": upload["id"]}, keyed=True)
            entries.append(upload["id"])

        def is_settled(view):
            settled = {row["submission"] for row in view["standings"] if not row["provisional"]}
            return settled >= set(entries[-STUDENTS:])

        self._await(path, is_settled)
        self.send("POST", f"{path}/close", teacher, {}, keyed=True)
        closed = self._await(path, lambda view: view["final"])
        self._see_out(closed["baseline_tournament"], teacher)
        self._see_out(final := closed["final"], teacher)
        for student, version in zip(students, entries[-STUDENTS:], strict=True):
            self.expect(student, "rating_settled", version)
            self.expect(student, "ladder_ended", ladder)
            self.expect(student, "tournament_ended", final)
            self.read_feed(student)

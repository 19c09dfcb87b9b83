"""The whole service in the test's own process, with a clock and workers that the test drives."""

from flask.testing import FlaskClient

from cardhockey.api import app_for, drain
from cardhockey.config import Config
from cardhockey.ids import new_id
from cardhockey.service import Service
from cardhockey.store.due import LANES
from cardhockey_workers.runner import TaskExecutor
from tests import contract
from tests.processes import METRICS_TOKEN, SCRAPER

START = 1_800_000_000_000
ME = ["me"] * 4


class Rig:
    def __init__(self, redis, **settings):
        self.redis = redis
        self.time = START
        usual = {"key_prefix": f"test-{new_id()}", "stall_seconds": 0, "ladder_baseline_pairs": 1}
        self.config = Config(**usual | {"metrics_token": METRICS_TOKEN} | settings)
        self.service = self.another_process()
        self.app = app_for(self.service)
        self.worker = TaskExecutor(self.another_process())
        self.anyone = User(self)

    def another_process(self):
        """A service on the same store that shares no memory with the others."""
        return Service(self.config, self.redis, lambda: self.time)

    def restart(self):
        drain(self.app)
        self.service = self.another_process()
        self.app = app_for(self.service)

    def close(self):
        drain(self.app)
        self.worker.service.bots.close()
        self.worker.service.uploads.close()

    def register(self, name="Tester", **fields):
        made = self.anyone.post("/v1/players", {"name": name, **fields}, expect=201)
        return User(self, made["token"], made["id"])

    def sign_in(self, address="127.0.0.1", **proof):
        at = {"REMOTE_ADDR": address}
        made = self.anyone.post("/v1/sessions", proof, expect=201, environ_base=at)
        return User(self, made["token"], made["id"])

    def wait(self, seconds=0, days=0):
        """Move the clock on, and let the workers do what has come due."""
        self.time += round((seconds + days * 86400) * 1000)
        self.work()

    def work(self, lanes=LANES):
        """Run tasks until nothing is due."""
        due = self.worker.service.due
        while any(due.sweep(lane) for lane in lanes):
            for lane in lanes:
                while task := self.take_job(lane):
                    self.worker.perform(task)

    def take_job(self, lane="live"):
        return self.worker.service.due.take([lane])

    def metrics(self):
        return self.anyone.get("/metrics", headers=SCRAPER)

    def keys(self, *parts):
        return sorted(set(self.service.db.scan(*parts)))

    def stream(self, match_id):
        return self.service.matches.streams.read(match_id)


class User:
    """Each of get, post, put, patch and delete checks the status and returns the JSON."""

    def __init__(self, rig, token=None, player_id=None):
        self.rig, self.token, self.id = rig, token, player_id

    def send(self, method, path, body=None, headers=None, **options):
        sent = {"Authorization": f"Bearer {self.token}"} if self.token else {}
        if body is not None:
            options["data" if isinstance(body, bytes | str) else "json"] = body
        client = FlaskClient(self.rig.app, self.rig.app.response_class, use_cookies=False)
        routes = []
        observers = self.rig.app.extensions["cardhockey"].observers
        observers.append(observer := lambda *seen: routes.append(seen[:2]))
        try:
            response = client.open(path, method=method, headers=sent | (headers or {}), **options)
        finally:
            observers.remove(observer)
        if len(routes) == 1 and routes[0][1]:
            contract.check(*routes[0], response)
        return response

    def call(self, method, path, body=None, expect=200, **options):
        response = self.send(method, path, body, buffered=True, **options)
        answer = response.json if response.is_json else response.data.decode("utf-8-sig")
        if isinstance(expect, str):
            assert response.status_code >= 400, answer
            assert answer["code"] == expect, answer
        else:
            assert response.status_code == expect, answer
        return answer

    def get(self, path, **options):
        return self.call("GET", path, **options)

    def post(self, path, body=None, **options):
        return self.call("POST", path, body, **options)

    def patch(self, path, body, **options):
        return self.call("PATCH", path, body, **options)

    def put(self, path, body, **options):
        return self.call("PUT", path, body, **options)

    def delete(self, path, expect=204, **options):
        return self.call("DELETE", path, expect=expect, **options)

    def limited(self, *scopes, **terms):
        """The same player, with a new token."""
        asked = {"name": "Program", **({"scopes": scopes} if scopes else {}), **terms}
        return User(self.rig, self.post("/v1/me/tokens", asked, expect=201)["token"], self.id)

    def create(self, **terms):
        """Create a match, and return its path."""
        return f"/v1/matches/{self.post('/v1/matches', terms, expect=201)['id']}"

    def move(self, match, **options):
        """Make the first legal move."""
        view = self.get(match)
        move = {**view["legal_moves"][0], "version": view["version"]}
        return self.post(f"{match}/moves", move, **options)

    def resign(self, match, **fields):
        return self.post(f"{match}/moves", {"type": "resign", **fields})["match"]

    def finish(self, match):
        """Play on, with the bots, to the end. Returns the last view."""
        view = self.get(match)
        while view["status"] == "playing":
            if view["legal_moves"]:
                view = self.post(f"{match}/moves", view["legal_moves"][-1])["match"]
            else:
                self.rig.work()
                view, before = self.get(match), view
                assert view != before, "play waits for someone else"
        self.rig.work()
        return view

    def events(self, match, kind=None):
        found = self.get(f"{match}/events")["events"]
        return [event for event in found if kind in (None, event["type"])]


def id_of(path):
    return path.rpartition("/")[2]

"""A player of real processes, over HTTP."""

from tests.processes import wait_for


class Player:
    def __init__(self, http, name="Ada", token=None):
        self.http = http
        if token is None:
            answer = http.post("/v1/players", json={"name": name})
            assert answer.status_code == 201, answer.text
            token, self.id = answer.json()["token"], answer.json()["id"]
        self.token = token
        self.headers = {"Authorization": f"Bearer {token}"}

    def at(self, service):
        """The same player, at another process."""
        return Player(service.http, token=self.token)

    def get(self, path):
        return self.http.get(path, headers=self.headers)

    def post(self, path, body=None):
        return self.http.post(path, json=body or {}, headers=self.headers)

    def create(self, **terms):
        terms.setdefault("seats", ["bot:counter", "bot:greedy", "me", "bot:counter"])  # 2 leads
        answer = self.post("/v1/matches", terms)
        assert answer.status_code == 201, answer.text
        return f"/v1/matches/{answer.json()['id']}"

    def await_turn(self, match):
        """The view, once the player has a move or the match is over."""

        def view():
            seen = self.get(match).json()
            return seen if seen.get("legal_moves") or seen["status"] == "finished" else None

        return wait_for(view, "the bots to move")

    def try_move(self, match, view):
        return self.post(f"{match}/moves", view["legal_moves"][0] | {"version": view["version"]})

    def move(self, match):
        answer = self.try_move(match, self.await_turn(match))
        assert answer.status_code == 200, answer.text
        return answer.json()["match"]

    def finish(self, match):
        while (view := self.await_turn(match))["status"] != "finished":
            assert self.try_move(match, view).status_code == 200
        return view

    def events(self, match):
        return self.get(f"{match}/events").json()["events"]

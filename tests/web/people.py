"""The two ways in which these tests reach the service: through a browser, and over HTTP."""

import json
from contextlib import contextmanager
from itertools import count
from secrets import token_hex

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from cardhockey.bots.house import HOUSE_BOTS
from cardhockey.bots.turns import play_out
from cardhockey.engine import DECK, Create
from tests.processes import PATIENCE, wait_for

HOST = "rink.test"
PATIENCE_MS = PATIENCE * 500
DESKTOP = {"width": 1280, "height": 800}
PHONE = {"width": 360, "height": 640}
PASSWORD = "top shelf, glove side"

_TABLE = """() => {
    const all = (selector, read) => [...document.querySelectorAll(selector)].map(read);
    const cards = (within) => all(`${within} [data-card]`, (card) => card.dataset.card);
    const [home, away] = all(".goals", (goals) => Number(goals.textContent));
    return {
        hand: cards(".hand"),
        pile: cards(".pile"),
        score: { home, away },
        period: document.querySelector(".period").textContent,
        display: document.querySelector(".display-value").textContent,
    };
}"""


# Only once, or a token would come back after signing out. A blank or sandboxed page has no storage.
_SEED = """if (origin !== "null" && !localStorage.seeded)
    Object.assign(localStorage, { seeded: true }, %s)"""


def new_handle():
    return f"wing_{token_hex(4)}"


class Visitor:
    def __init__(self, context, service, player, pace, host=HOST):
        self.service, self.errors = service, []
        self.url = service.url.replace("127.0.0.1", host)
        self.page = context.new_page()
        self.page.set_default_timeout(PATIENCE_MS)
        self.page.on("console", self._note)
        self.page.on("pageerror", lambda error: self.errors.append(error.stack))
        given = {"cardhockey.pace": pace, "cardhockey.token": player and player.token}
        stored = json.dumps({key: value for key, value in given.items() if value})
        context.add_init_script(_SEED % stored)

    def _note(self, message):
        if message.type == "error":
            self.errors.append(message.text)

    def open(self, address):
        with self._changing_screen():
            self.page.goto(f"{self.url}/{address}")
        return self

    def follow(self, name):
        with self._changing_screen():
            self.link(name).click()

    @contextmanager
    def _changing_screen(self):
        """A screen stays until the next one has loaded, and must not be taken for it."""
        self.page.evaluate("document.querySelector('h1')?.classList.add('old')")
        yield
        self.find("h1:not(.old)").wait_for(state="attached")

    def find(self, selector):
        return self.page.locator(selector)

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def link(self, name):
        return self.page.get_by_role("link", name=name, exact=True)

    def choose(self, group, name):
        self.page.get_by_role("group", name=group).get_by_label(name, exact=True).check()

    def sees(self, selector, text):
        expect(self.find(selector)).to_contain_text(text)

    def hears(self, text):
        self.sees("#announcer", text)

    def forgive(self, *texts):
        """A browser logs each refused or failed request, also where the test asks for one."""
        self.errors[:] = [it for it in self.errors if not any(text in it for text in texts)]

    @property
    def token(self):
        return self.page.evaluate("localStorage['cardhockey.token']")

    @property
    def player(self):
        return Player(self.service, self.token)

    @property
    def shown_id(self):
        return self.page.url.partition("?")[0].rpartition("/")[2]

    def table(self):
        return self.page.evaluate(_TABLE)

    def playable(self, card):
        return self.find(f".hand[data-live] [data-card='{card}']")

    def play(self, card):
        self.playable(card).press("Enter")
        self.find(f".hand [data-card='{card}']").wait_for(state="detached")

    def audit(self):
        """At both sizes: no serious axe finding, no sideways scrolling and no broken picture."""
        before = self.page.viewport_size
        options = {"resultTypes": ["violations"], "preload": False}
        for size in (DESKTOP, PHONE):
            self.page.set_viewport_size(size)
            assert self.page.evaluate("document.documentElement.scrollWidth") <= size["width"]
            found = Axe().run(self.page, options=options).response["violations"]
            assert [
                (violation["id"], node["html"], node["failureSummary"])
                for violation in found
                for node in violation["nodes"]
                if violation["impact"] in ("serious", "critical")
            ] == []
        self.page.set_viewport_size(before)
        broken = "[...document.images].filter((i) => i.src && i.complete && !i.naturalWidth)"
        assert self.page.evaluate(f"{broken}.map((i) => i.src)") == []


class Player:
    def __init__(self, service, token):
        self.service, self.http, self.token = service, service.http, token
        self.id = self.get("/v1/me")["id"]

    @classmethod
    def register(cls, service, name):
        return cls(service, service.http.post("/v1/players", json={"name": name}).json()["token"])

    def send(self, method, path, **options):
        headers = {"Authorization": f"Bearer {self.token}"}
        return self.http.request(method, path, headers=headers, **options)

    def request(self, method, path, body=None):
        reply = self.send(method, path, json=body)
        assert reply.is_success, reply.text
        return reply.json()

    def get(self, path):
        return self.request("GET", path)

    def post(self, path, **body):
        return self.request("POST", path, body)

    @property
    def handle(self):
        return self.get("/v1/me")["handle"]

    def view(self, match):
        return self.get(f"/v1/matches/{match}")

    def events(self, match, kind):
        events = self.get(f"/v1/matches/{match}/events")["events"]
        return [event for event in events if event["type"] == kind]

    def move(self, match, **move):
        self.post(f"/v1/matches/{match}/moves", **move)

    def play(self, match, *cards):
        for card in cards:
            self.move(match, type="play", card=card)

    def host(self, rivals, seat=0, top="", **terms):
        """A match with this player in one seat and `rivals` in the rest. `top` begins the deck."""
        seats = ["me" if each == seat else f"player:{rivals.id}" for each in range(4)]
        deck = [*top.split(), *(card for card in DECK if card not in top)]
        match = self.post("/v1/matches", seats=seats, decks=[deck], **terms)["id"]
        rivals.post(f"/v1/matches/{match}/join")
        return match

    def stage(self, ruleset, wanted=lambda match: True):
        """A finished match among bots, on the first seed whose outcome is `wanted`."""
        bots = [HOUSE_BOTS["greedy"].make() for _ in range(4)]
        for seed in map(str, count()):
            *_, last = play_out(Create(ruleset=ruleset, seed=seed), bots)
            if wanted(last.match):
                break
        match = self.post("/v1/matches", ruleset=ruleset, seed=seed, seats=["bot:greedy"] * 4)["id"]
        wait_for(lambda: self.view(match)["status"] == "finished", "the bots to finish")
        return match

"""How soon the page can be used, beside an earlier commit. Needs git and Chromium.

python -m benchmarks.page

Each run is a new browser profile, on a link that Chromium slows down. It opens an address and
waits for the control that a person came for, and then does so again with what it has cached.
"""

import json
import statistics
import tempfile
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any, NamedTuple

import click
from playwright.sync_api import Browser, Page, sync_playwright

from tests.compatibility.history import ROOT, export, importing_from
from tests.processes import serve
from tests.web.browsers import launch_chromium
from tests.web.people import PHONE, Player

LINK = {"offline": False, "latency": 150, "downloadThroughput": 200_000, "uploadThroughput": 93_750}
SETTLE_MS = 1_500  # for the fonts and pictures, which a person need not wait for

# The page's own clock, which starts with the navigation.
_WATCH = """window.usableAt = new Promise((resolve) => new MutationObserver(() => {
    const controls = [...document.querySelectorAll("main:not([inert]) :is(a, button)")];
    if (controls.some((each) => each.textContent === %s)) resolve(performance.now());
}).observe(document, { childList: true, subtree: true }))"""


class Visit(NamedTuple):
    seconds: float
    files: int  # those that came over the network
    others: int  # the page and its data
    kilobytes: float


class Journey(NamedTuple):
    address: str
    control: str
    token: str | None = None


@contextmanager
def journeys_on(source: Path) -> Iterator[Mapping[str, Journey]]:
    env = {**importing_from(source), "CARDHOCKEY_RATE_LIMITS": "off"}
    with tempfile.TemporaryDirectory() as folder, serve(Path(folder), env=env) as service:
        host, player = (Player.register(service, name) for name in ("Host", "Player"))
        table = host.post("/v1/matches", seats=["me", "open", "open", "open"])["id"]
        yield {
            "a visitor at the first screen": Journey(f"{service.url}/", "Play Classic"),
            "a player at the first screen": Journey(
                f"{service.url}/", "Play Classic", player.token
            ),
            "a visitor at a friend's table": Journey(f"{service.url}/#/match/{table}", "Sit here"),
        }


def visit(page: Page, journey: Journey) -> Visit:
    page.goto("about:blank")
    asked: dict[str, str] = {}
    sizes: dict[str, int] = {}
    tools = page.context.new_cdp_session(page)

    def note_request(event: Any) -> None:
        asked[event["requestId"]] = event["request"]["url"]

    def note_size(event: Any) -> None:
        sizes[event["requestId"]] = event["encodedDataLength"]

    tools.on("Network.requestWillBeSent", note_request)
    tools.on("Network.loadingFinished", note_size)
    tools.send("Network.enable")
    tools.send("Network.emulateNetworkConditions", LINK)
    page.goto(journey.address, wait_until="commit")
    seconds = page.evaluate("window.usableAt") / 1000
    page.wait_for_timeout(SETTLE_MS)
    tools.detach()
    fetched = [asked[id_] for id_, size in sizes.items() if size and id_ in asked]
    files = sum("/static/" in url for url in fetched)
    return Visit(seconds, files, len(fetched) - files, sum(sizes.values()) / 1000)


def two_visits(browser: Browser, journey: Journey) -> list[Visit]:
    with browser.new_context(viewport=PHONE) as context:
        context.add_init_script(_WATCH % json.dumps(journey.control))
        if journey.token:
            keep = f"localStorage['cardhockey.token'] = {json.dumps(journey.token)}"
            context.add_init_script(f"if (origin !== 'null') {keep}")
        page = context.new_page()
        return [visit(page, journey) for _ in range(2)]


def report(title: str, visits: Mapping[str, list[Visit]]) -> None:
    click.echo(title)
    medians = {
        name: list(map(statistics.median, zip(*each, strict=True))) for name, each in visits.items()
    }
    for name, (seconds, files, others, kilobytes) in medians.items():
        counts = f"{files:4.0f} files, {others:2.0f} other requests, {kilobytes:4.0f} KB"
        click.echo(f"  {name:14}{seconds:6.2f} s {counts}")
    before, now = (seconds for seconds, *_ in medians.values())
    click.echo(f"  {'ratio':14}{before / now:6.2f}")


@click.command(help=__doc__)
@click.option("--commit", default="43a7f8a", show_default=True, help="What to compare with.")
@click.option("--runs", default=3, show_default=True, type=click.IntRange(1))
def main(commit: str, runs: int) -> None:
    with ExitStack() as stack:
        earlier = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        export(commit, earlier)
        sources = {commit: earlier, "working tree": ROOT}
        sides = {name: stack.enter_context(journeys_on(it)) for name, it in sources.items()}
        browser = launch_chromium(stack.enter_context(sync_playwright()))
        for title in sides[commit]:
            found: dict[str, list[list[Visit]]] = {name: [] for name in sides}
            for run in range(runs):
                for name in reversed(sides) if run % 2 else sides:  # neither always goes first
                    found[name].append(two_visits(browser, sides[name][title]))
            for place, which in enumerate(("First", "Second")):
                visits = {name: [pair[place] for pair in each] for name, each in found.items()}
                report(f"{which} visit of {title}", visits)


if __name__ == "__main__":
    main()

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.needs import need_program
from tests.processes import serve
from tests.web.people import DESKTOP, HOST, PATIENCE_MS, Player, Visitor


def pytest_itemcollected(item):
    item.add_marker(pytest.mark.slow)


@pytest.fixture(scope="package")
def chromium():
    return need_program("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")


@pytest.fixture(scope="package")
def service(chromium, tmp_path_factory):
    settings = {"CARDHOCKEY_RATE_LIMITS": "off"}
    with serve(tmp_path_factory.mktemp("web"), "--background-workers=1", env=settings) as running:
        yield running


@pytest.fixture(scope="package")
def browser(chromium):
    # Under a name of its own the service is no secure context, just as it is not on a LAN.
    flags = [f"--host-resolver-rules=MAP {HOST} 127.0.0.1", "--no-proxy-server", "--disable-gpu"]
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=flags)


@pytest.fixture
def visit(browser, service):
    """`visit(address, player)` opens a new browser profile. Any error in its console fails."""
    visitors = []

    def open_page(address="#/", player=None, *, pace="instant", size=DESKTOP, **options):
        context = browser.new_context(**{"viewport": size, "reduced_motion": "reduce", **options})
        visitors.append(Visitor(context, service, player, pace))
        return visitors[-1].open(address)

    yield open_page
    errors = [error for visitor in visitors for error in visitor.errors]
    for visitor in visitors:
        visitor.page.context.close()
    assert errors == []


@pytest.fixture
def me(service):
    return Player.register(service, "Home Ice")


@pytest.fixture
def rivals(service):
    """One account for all the seats that a test plays over HTTP."""
    return Player.register(service, "Rival")

from functools import cache

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.processes import serve
from tests.web.browsers import LAUNCHERS, chromium_path
from tests.web.people import DESKTOP, HOST, PASSWORD, PATIENCE_MS, Player, Visitor, new_handle


def pytest_itemcollected(item):
    item.add_marker(pytest.mark.slow)


def pytest_generate_tests(metafunc):
    if metafunc.definition.get_closest_marker("main"):
        metafunc.parametrize("browser", LAUNCHERS, indirect=True)


@pytest.fixture(scope="package")
def chromium():
    return chromium_path()


@pytest.fixture(scope="package")
def service(chromium, guest, tmp_path_factory):
    settings = {
        "CARDHOCKEY_RATE_LIMITS": "off",
        "CARDHOCKEY_UPLOADS": "on",
        "CARDHOCKEY_SANDBOX_CACHE": str(guest.parent),
        "CARDHOCKEY_LADDER_PAIRS_TO_SETTLE": "6",
        "CARDHOCKEY_LADDER_FINAL_MATCHES": "6",
    }
    with serve(tmp_path_factory.mktemp("web"), "--background-workers=1", env=settings) as running:
        yield running


@pytest.fixture(scope="package")
def launch():
    """`launch(name)` starts a browser when it is first wanted."""
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        yield cache(lambda name: LAUNCHERS[name](playwright))


@pytest.fixture
def browser(launch, request):
    return launch(getattr(request, "param", "chromium"))


@pytest.fixture
def visit(browser, service):
    """`visit(address, player)` opens a new browser profile. Any error in its console fails."""
    visitors = []

    def open_page(address="#/", player=None, *, pace="instant", size=DESKTOP, host=HOST, **options):
        context = browser.new_context(**{"viewport": size, "reduced_motion": "reduce", **options})
        visitors.append(Visitor(context, service, player, pace, host))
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
def organiser(service):
    """An account with a handle and a password, as the browser wants of whoever makes a contest."""
    player = Player.register(service, "Coach")
    player.request("PUT", "/v1/me/credentials", {"handle": new_handle(), "password": PASSWORD})
    return player


@pytest.fixture
def rivals(service):
    """One account for all the seats that a test plays over HTTP."""
    return Player.register(service, "Rival")

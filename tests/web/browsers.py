"""Starting the system's own browsers, which are kept from reaching any host but the test's.

Under a name of its own the service is no secure context, just as it is not on a LAN.
"""

from functools import cache
from tempfile import TemporaryDirectory

from tests.needs import need_program
from tests.web.people import HOST

_FIREFOX_PREFERENCES = {
    "network.dns.localDomains": HOST,
    "network.dns.disabled": True,  # for every other name
    "network.proxy.type": 0,
    "network.trr.mode": 5,  # no DNS over HTTPS
    "network.captive-portal-service.enabled": False,
    "browser.region.network.url": "",
    "dom.push.connection.enabled": False,
    "toolkit.telemetry.server": "",
    # Each test opens a new profile, and need not pay for spare or isolated processes.
    "fission.autostart": False,
    "dom.ipc.processPrelaunch.enabled": False,
    "browser.download.alwaysOpenPanel": False,  # it would take the keyboard from the page
    # Playwright cannot ask a stock Firefox for this page by page.
    "ui.prefersReducedMotion": 1,
}


def chromium_path():
    return need_program("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")


def launch_chromium(playwright):
    flags = [f"--host-resolver-rules=MAP {HOST} 127.0.0.1", "--no-proxy-server", "--disable-gpu"]
    return playwright.chromium.launch(executable_path=chromium_path(), args=flags)


@cache
def firefox_downloads():
    """Firefox tells Playwright nothing of a file that a script saves, so tests look in here."""
    return TemporaryDirectory(prefix="firefox-downloads-")


def launch_firefox(playwright):
    """The channel makes Playwright speak WebDriver BiDi, and not expect its own patched build."""
    return playwright.firefox.launch(
        channel="moz-firefox",
        executable_path=need_program("firefox-esr", "firefox"),
        downloads_path=firefox_downloads().name,
        firefox_user_prefs=_FIREFOX_PREFERENCES,
    )


LAUNCHERS = {"chromium": launch_chromium, "firefox": launch_firefox}

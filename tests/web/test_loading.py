"""What the page fetches, and when."""

import pytest

_FILES = """() => performance.getEntriesByType("resource")
    .filter(({ name }) => name.includes("/static/"))
    .map(({ name, transferSize }) => [name.split("/").at(-1), transferSize])"""


@pytest.mark.main
def test_a_screen_is_fetched_once_and_the_page_recovers_if_it_does_not_come(visit):
    you = visit()
    you.page.wait_for_load_state("load")
    assert "lobby.js" not in dict(you.page.evaluate(_FILES))
    you.page.goto(f"{you.url}/healthz")
    files = dict(you.open("#/").page.evaluate(_FILES))
    assert (files["main.js"], files["home.js"], files["all.css"]) == (0, 0, 0)

    you.page.route("**/screens/lobby.js", lambda route: route.fulfill(status=404), times=1)
    you.follow("Lobby")
    you.sees("h1", "Lobby")
    you.forgive("404", "lobby.js")

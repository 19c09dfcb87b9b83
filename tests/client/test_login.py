"""`cardhockey login` and its companions, against a real server."""

import json
import stat

import pytest
from click.testing import CliRunner

from cardhockey.cli import logins, main
from cardhockey.ids import new_id

PASSWORD = "top shelf, glove side"


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path))
    for variable in "CARDHOCKEY_URL", "CARDHOCKEY_TOKEN":
        monkeypatch.delenv(variable, raising=False)

    def run(*arguments, typed="", fails=False):
        result = CliRunner().invoke(main, arguments, typed, catch_exceptions=False)
        assert bool(result.exit_code) == fails, result.output
        return result.stderr if fails else result.stdout.strip()

    return run


def test_a_login_serves_every_command_and_only_its_own_server(run, service, connect):
    run("login", "--url", f"{service.url}/v1/", typed="\nHome Ice\n")
    assert stat.S_IMODE(logins.path().stat().st_mode) == 0o600
    connect(run("token")).tournaments.create(name="Mine")
    assert "Mine" in run("tournament", "list")
    assert "login" in run(
        "token", "--url", service.url.replace("127.0.0.1", "localhost"), fails=True
    )
    assert connect(run("token", "--scope", "play", "--days", "1")).me().scopes == ("play",)


def test_the_only_key_is_never_dropped_unasked(run, service, connect):
    handle = f"h_{new_id()}"
    run("login", "--url", service.url, "--new", "Home Ice")
    first = run("token")
    for command in ["logout"], ["login", "--new", "Another"]:
        assert "has no password" in run(*command, fails=True)
    assert run("token") == first

    run("password", handle, typed=f"{PASSWORD}\r\n")
    run("logout")
    assert json.loads(logins.path().read_text()) == {}
    assert (
        service.http.get("/v1/me", headers={"Authorization": f"Bearer {first}"}).status_code == 401
    )
    assert "wrong" in run("login", handle, "--url", service.url, typed="a guess\n", fails=True)
    assert "a guess" not in service.log.read_text()
    run("login", handle, "--url", service.url, typed=f"{PASSWORD}\n")
    assert connect(run("token")).me().handle == handle
    assert connect().find_player(handle).name == "Home Ice"


def test_a_student_signs_the_command_in_with_a_link(run, client, connect):
    cup = client.tournaments.create().id
    [student] = client.tournaments.roster(cup, "id\ns1001\n").items
    [link] = client.tournaments.links(cup, "s1001")
    run("login", f"<{link.link}>")
    assert connect(run("token")).me().id == student.id
    assert "has been used" in run("login", link.link, "--yes", fails=True)
    run("login", client.token, "--yes")
    assert "s1001" in run("tournament", "links", cup).splitlines()[1]


def test_a_damaged_file_is_named_and_left(run):
    logins.path().parent.mkdir()
    logins.path().write_text("[1")
    assert "logins.json cannot be read" in run("login", "--new", "Home Ice", fails=True)
    assert logins.path().read_text() == "[1"

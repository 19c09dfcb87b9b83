"""Uploading through the commands and the client, to a real service."""

import re

import pytest
from click.testing import CliRunner

from cardhockey.cli import main
from cardhockey.client import ApiError, Client
from cardhockey.kit.uploads import upload_of
from tests.processes import PATIENCE, serve, wait_for
from tests.runners import uploads

pytestmark = pytest.mark.slow

NOISY = uploads.bot("""
    if len(view.hand) == 13:
        print("\\x1b[2Jperiod", view.period)
""")


@pytest.fixture(scope="module")
def service(tmp_path_factory, guest):
    env = {"CARDHOCKEY_UPLOADS": "on", "CARDHOCKEY_RATE_LIMITS": "off"}
    with serve(tmp_path_factory.mktemp("uploads"), "--background-workers=1", env=env) as running:
        yield running


@pytest.fixture
def bot(service, client, tmp_path, monkeypatch):
    """Runs `cardhockey bot ...` as `client`."""
    monkeypatch.chdir(tmp_path)

    def bot(*arguments, status=0, token=client.token):
        env = {"CARDHOCKEY_URL": service.url, "CARDHOCKEY_TOKEN": token}
        result = CliRunner().invoke(main, ["bot", *arguments], env=env, catch_exceptions=False)
        assert result.exit_code == status, result.output
        return result.output

    return bot


def played(client, entrant, **terms):
    """A finished tournament of one pair of matches against a house bot."""
    cup = client.tournaments.create(
        entrants=[entrant, "bot:counter"], matches_per_pairing=2, **terms
    )
    wait_for(lambda: client.tournaments.get(cup.id).over)
    return cup.id


def test_a_folder_is_uploaded_by_a_new_account(bot, service, connect, tmp_path):
    bot("new", "rookie/bot.py")
    said = bot("submit", "rookie", "--name=Zoë", "--ruleset=classic", "--public", token=None)
    assert "Accepted for classic." in said
    token = re.search(r"CARDHOCKEY_TOKEN=(\S+)", said)[1]
    with Client(service.url, token, timeout=PATIENCE) as owner:
        [mine] = owner.submissions.mine()
        assert 0 < mine.report.budget.move_fuel_used < mine.report.budget.move_fuel
        assert owner.submissions.source(mine.id) == upload_of(tmp_path / "rookie")
        listed = bot("submissions", token=token)
        assert re.fullmatch(f"{mine.entrant} .* Zoë: accepted for classic, public\n", listed)
        assert "had this very file already" in bot(
            "submit", "rookie/", "--ruleset=classic", token=token
        )

        stranger = connect()
        [seen] = stranger.submissions.public()
        assert (seen.id, seen.report) == (mine.id, None)
        with pytest.raises(ApiError):
            stranger.submissions.source(mine.id)
        owner.submissions.delete(mine.id)
        assert "no bot" in bot("submissions", token=token)


def test_an_upload_has_its_files_name_until_it_is_renamed(bot, client):
    bot("new", "rookie.js")
    assert "called rookie.js." in bot("submit", "rookie.js", "--ruleset=classic", "--note=First")
    [mine] = client.submissions.mine()
    assert (mine.note, mine.report.file) == ("First", "bot.js")
    assert bot("edit", mine.entrant, "--name=Sniper").endswith(
        "Sniper: accepted for classic\n  First\n"
    )
    bot("submit", "rookie.js", "--ruleset=classic", "--note=Second")
    assert bot("submissions").endswith("Sniper: accepted for classic\n  Second\n")


def test_a_rejection_gives_the_traceback_as_plain_text(bot, client, tmp_path):
    (tmp_path / "broken.py").write_bytes(uploads.bot("raise ValueError('\\x1b[2Joops')"))
    said = bot("submit", "broken", "--public", status=1)
    assert 'File "bot.py", line 5' in said
    assert "ValueError: \ufffd[2Joops" in said
    [mine] = client.submissions.mine()
    assert (mine.status, mine.public) == ("rejected", False)
    assert mine.report.findings[0].kind == "exception"


def test_what_is_no_upload_opens_no_account(bot, tmp_path):
    (tmp_path / "empty.py").touch()
    assert bot("submit", "empty.py", token=None, status=1).startswith("Error: empty.py: The file")
    assert "house bot" in bot("submit", "greedy", token=None, status=1)
    assert "Set CARDHOCKEY_TOKEN" in bot("logs", "abc", token=None, status=1)


def test_a_tournament_is_read_in_the_logs_and_repeated_here(bot, client, connect, tmp_path):
    bot("new", "mine")
    uploaded = client.submissions.verdict(client.submissions.upload(NOISY, name="Noisy").id)
    cup = played(client, uploaded.entrant, seed="spring")
    match = next(client.tournaments.matches(cup))
    log = bot("logs", f"{client.url}/#/match/{match.id}?at=3")
    assert log.count(f": Noisy (submission {uploaded.id})\n") == 2
    assert log.count("    \ufffd[2Jperiod 3\n") == 2
    assert connect().matches.logs(match.id) == []

    link = f"{client.url}/#/tournament/{cup}"
    (tmp_path / "noisy.py").write_bytes(NOISY)
    assert "the same 156 moves in 2 matches" in bot("repeat", "noisy.py", link, "--sandbox")
    assert "differ in 2 of 2" in bot("repeat", "mine.py", link, "--sandbox", status=1)


def test_faults_under_a_tournaments_budget_are_logged_and_repeat_under_it(bot, client, tmp_path):
    source = uploads.bot("sum(n for n in range(50_000 * (len(view.hand) == 13)))")
    (tmp_path / "slow.py").write_bytes(source)
    bot("submit", "slow.py", "--ruleset=classic")
    cup = played(client, next(client.submissions.mine()).entrant, move_fuel=10_000_000)
    assert "  Fault (out_of_fuel):\n" in bot("logs", next(client.tournaments.matches(cup)).id)
    repeat = ("repeat", "slow.py", f"{client.url}/v1/tournaments/{cup}", "--sandbox")
    assert "made the same" in bot(*repeat, "--move-fuel=1e7")
    assert "was a fault (timeout), but here it is Play(" in bot(*repeat, status=1)


def test_a_bot_is_checked_on_its_tournaments_terms_and_handed_in(bot, client, connect, tmp_path):
    organiser = connect()
    cup = organiser.tournaments.create(
        name="Cup", registration="open", ruleset="pub", memory_mb=200
    )
    (tmp_path / "large.py").write_bytes(uploads.bot(top="TABLE = bytes(120 << 20)"))
    (tmp_path / "cards.py").write_bytes(uploads.bot("view.hand[0]"))
    assert "fault in pub" in bot("submit", "cards.py", f"--tournament={cup.id}", status=1)
    assert "MemoryError" in bot("submit", "large.py", status=1)
    said = bot("submit", "large.py", "--tournament", f"{client.url}/#/tournament/{cup.id}")
    assert said.endswith("Handed in for Cup.\n")
    [entry] = organiser.tournaments.entries(cup.id)
    assert entry.submission.id == next(client.submissions.mine()).id
    assert "account" not in bot("submit", "large.py", "--tournament=typo", token=None, status=1)

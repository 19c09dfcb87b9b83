import sys

import pytest
from click.testing import CliRunner

from cardhockey.cli import main


@pytest.fixture
def bot(tmp_path, monkeypatch):
    """Runs `cardhockey bot ...` in an empty folder."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))

    def bot(*arguments, status=0):
        result = CliRunner().invoke(main, ["bot", *map(str, arguments)], catch_exceptions=False)
        assert result.exit_code == status, result.output
        return result.output if status else result.stdout

    return bot

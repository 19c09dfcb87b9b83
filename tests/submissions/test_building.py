"""A worker's build in the background, with a stand-in for the builder."""

import logging
import sys

import pytest

from cardhockey.config import Config, ConfigError
from cardhockey.runners.sandbox import build
from cardhockey.runners.uploads import UploadedBots
from tests.processes import living, wait_for


@pytest.fixture
def uploads_built_by(tmp_path, monkeypatch, caplog):
    caplog.set_level(logging.INFO)
    monkeypatch.setattr(build, "why_unavailable", lambda: None)

    def make(script, **settings):
        monkeypatch.setattr(build, "_BUILDER", (sys.executable, "-uc", script))
        return UploadedBots(Config(sandbox_cache=str(tmp_path), **settings))

    return make


def test_the_build_shows_its_progress_and_ends_with_the_worker(uploads_built_by, tmp_path, caplog):
    uploads = uploads_built_by("import time; print('Step one'); time.sleep(600)")
    assert not uploads.prepare()
    wait_for(lambda: "Step one" in caplog.text, "progress")
    assert not uploads.prepare()
    assert len([each for each in living() if str(tmp_path) in each.command]) == 1
    uploads.close()
    wait_for(lambda: all(str(tmp_path) not in each.command for each in living()), "its end")


def test_a_failed_build_is_logged_and_not_begun_again_at_once(uploads_built_by, caplog):
    uploads = uploads_built_by("raise SystemExit('no room')")
    wait_for(lambda: uploads.prepare() or "no room" in caplog.text, "the failure")
    assert not any(uploads.prepare() for _ in range(100))
    uploads.close()
    assert caplog.text.count("Uploaded bots cannot run") == 1


def test_nothing_is_built_when_uploads_are_off(uploads_built_by, tmp_path):
    uploads = uploads_built_by("pass", uploads=False)
    assert not uploads.prepare()
    uploads.close()
    assert list(tmp_path.iterdir()) == []


def test_a_wrapper_that_cannot_be_read_is_named():
    with pytest.raises(ConfigError, match="CARDHOCKEY_SANDBOX_WRAPPER"):
        UploadedBots(Config(sandbox_wrapper="bwrap 'unclosed"))

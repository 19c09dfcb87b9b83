"""Installs from this checkout, run outside it. They borrow our dependencies, to need no network."""

import json
import re
import shutil
import subprocess
import sys
import sysconfig
import tomllib
import venv
from dataclasses import fields
from importlib import metadata
from pathlib import Path

import click
import pytest
import yaml
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from cardhockey.cli import main
from cardhockey.config import Config, variable_of
from tests.needs import missing, need_program
from tests.processes import serve
from tests.server.playing import Player

pytestmark = pytest.mark.slow

ROOT = Path(__file__).parents[2]
DOCKERFILE = (ROOT / "Dockerfile").read_text().replace("\\\n", "")


def run(*command, **options):
    done = subprocess.run([*map(str, command)], capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def install(requirement, folder):
    venv.create(folder, symlinks=True)
    # The .pth files there are not followed, so the editable install stays out of sight.
    [packages] = folder.glob("lib/python*/site-packages")
    (packages / "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    flags = (
        "--no-deps",
        "--no-build-isolation",
        "--no-index",
        "--no-compile",
        "--ignore-installed",
    )
    run(folder / "bin/python", "-m", "pip", "install", *flags, requirement, cwd=folder)
    return packages


def wheel(folder):
    """Built from only the files that the Dockerfile copies."""
    source = folder / "source"
    source.mkdir()
    for copied in re.findall(r"^COPY (?!--from)(.*) \S+$", DOCKERFILE, re.MULTILINE):
        for path in (ROOT / name for name in copied.split()):
            (shutil.copytree if path.is_dir() else shutil.copy)(path, source / path.name)
    run(sys.executable, "-m", "build", "--wheel", "--no-isolation", "--outdir", folder, source)
    return next(folder.glob("*.whl"))


def test_the_lock_file_pins_all_that_is_needed_at_the_versions_under_test():
    text = (ROOT / "requirements.lock").read_text()
    assert "://" not in text
    pins = [Requirement(line) for line in text.splitlines() if not line.startswith("#")]
    locked = {pin.name: pin.specifier for pin in pins if not pin.marker or pin.marker.evaluate()}
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    extras = [project["optional-dependencies"][name] for name in ("parquet", "training", "test")]
    waiting = [(each, {""}) for part in (project["dependencies"], *extras) for each in part]
    seen = set()
    for line, asked in waiting:
        needed = Requirement(line)
        name = canonicalize_name(needed.name)
        applies = any(not needed.marker or needed.marker.evaluate({"extra": e}) for e in asked)
        if applies and name != "cardhockey" and line not in seen:
            seen.add(line)
            assert metadata.version(name) in locked[name] & needed.specifier, line
            waiting += [(each, {"", *needed.extras}) for each in metadata.requires(name) or ()]


def test_an_install_from_git_serves(tmp_path):
    need_program("git")
    if not (ROOT / ".git").exists():
        missing("this is not a clone")
    packages = install(f"git+{ROOT.as_uri()}", tmp_path / "venv")
    assert (packages / "cardhockey_workers/__main__.py").exists()
    # A new install's first worker compiles the expert bot. Once, for the wheel, is enough.
    with serve(tmp_path, "--live-workers=0", program=[tmp_path / "venv/bin/cardhockey"]) as service:
        assert str(packages) in service.descendants("watchdog")[0].command
        assert service.http.get("/").status_code == 200
        ada = Player(service.http)
        ada.move(ada.create())


def test_an_installed_wheel_serves_a_match_and_the_browser_client(tmp_path):
    packages = install(wheel(tmp_path), tmp_path / "venv")
    with serve(tmp_path, program=[tmp_path / "venv/bin/cardhockey"]) as service:
        assert str(packages) in service.descendants("watchdog")[0].command
        for path in ("/", "/docs", "/openapi.yaml", "/static/art/flags/CA.svg"):
            assert service.http.get(path).status_code == 200, path
        ada = Player(service.http)
        match = ada.create()
        assert ada.move(match)["version"] < ada.await_turn(match)["version"]

        check = json.loads(re.search(r"^HEALTHCHECK .* CMD (.*)", DOCKERFILE, re.MULTILINE)[1])
        check[0], port = sys.executable, {"CARDHOCKEY_PORT": service.url.rpartition(":")[2]}
        run(*check, env=port)
    assert subprocess.run(check, env=port, capture_output=True).returncode == 1


def test_the_containers_run_commands_that_exist_and_not_as_root():
    services = yaml.safe_load((ROOT / "compose.yaml").read_text())["services"]
    default = json.loads(re.search(r"^CMD (.*)", DOCKERFILE, re.MULTILINE)[1])
    for name, *flags in (default, services["api"]["command"], services["workers"]["command"]):
        main.get_command(click.Context(main), name).make_context(name, flags)
    assert int(re.findall(r"^USER (.*)", DOCKERFILE, re.MULTILINE)[-1]) > 0


def test_compose_passes_on_every_variable():
    text = (ROOT / "compose.yaml").read_text()
    services = yaml.safe_load(text)["services"]
    for service in (services["api"], services["workers"]):
        command = main.get_command(click.Context(main), service["command"][0])
        wanted = {variable_of(setting.name) for setting in fields(Config)}
        wanted |= {flag.envvar for flag in command.params} - {None, "CARDHOCKEY_LAN"}
        passed = {name for name, value in service["environment"].items() if value is None}
        assert wanted - passed - set(re.findall(r"\$\{(\w+)", text)) == set()


@pytest.mark.parametrize("name", ["serve", "api"])
def test_the_port_that_kubernetes_sets_is_ignored(monkeypatch, name):
    monkeypatch.setenv("CARDHOCKEY_PORT", "tcp://10.96.0.7:80")
    command = main.get_command(click.Context(main), name)
    assert command.make_context(name, []).params["port"] == 8000
    assert command.make_context(name, ["--port=9"]).params["port"] == 9

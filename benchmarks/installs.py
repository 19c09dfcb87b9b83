"""Install the project as a user would, and play on it: python -m benchmarks.installs PYTHON...

Each Python gets two new environments outside the checkout, one from a wheel and one from a git URL
of the last commit. pip fetches every dependency, so this needs the network.
"""

import subprocess
import sys
import tempfile
from pathlib import Path

import click
import httpx

from tests.compatibility.history import ROOT
from tests.processes import serve, wait_for
from tests.server.playing import Player

STARTER = ROOT / "service/cardhockey/kit/starter_bot.py"


def play(http):
    """A match against the expert, then an upload's match of each game. Returns their scores."""
    player = Player(http)
    made = http.post("/v1/me/submissions", content=STARTER.read_bytes(), headers=player.headers)
    path, upload = f"/v1/submissions/{made.json()['id']}", made.json()["entrant"]
    views = [player.finish(player.create(seats=["bot:expert", "bot:greedy", "me", "bot:counter"]))]
    wait_for(lambda: player.get(path).json()["status"] != "checking", "the verdict", 600)
    assert player.get(path).json()["status"] == "accepted", player.get(path).text
    for ruleset in ("classic", "pub"):
        match = player.create(ruleset=ruleset, seats=[upload, "bot:greedy"] * 2)
        views.append(player.finish(match))
        assert not any(event.get("substitute") for event in player.events(match))
    return ", ".join("{home}-{away}".format(**view["score"]) for view in views)


def install(python, requirement, folder):
    subprocess.run([python, "-m", "venv", folder], check=True)
    pip = [folder / "bin/pip", "install", "--quiet", "--no-compile", requirement]
    subprocess.run(pip, check=True, cwd=folder)
    return folder / "bin/cardhockey"


@click.command()
@click.argument("pythons", nargs=-1)
@click.option("--url", help="Also play on the server that runs here, such as a container.")
def main(pythons, url):
    """Play a match and an uploaded bot on each install."""
    if url:
        with httpx.Client(base_url=url, timeout=60) as http:
            click.echo(f"{url}: {play(http)}")
    for python in pythons:
        version = subprocess.check_output([python, "--version"], text=True).strip()
        with tempfile.TemporaryDirectory() as name:
            build = [sys.executable, "-m", "build", "--wheel", "--no-isolation", "--outdir", name]
            subprocess.run([*build, ROOT], check=True, capture_output=True)
            sources = {"wheel": next(Path(name).glob("*.whl")), "git": f"git+{ROOT.as_uri()}"}
            for source, requirement in sources.items():
                folder = Path(name, source)
                program = install(python, requirement, folder / "venv")
                flag, env = "--background-workers=1", {"CARDHOCKEY_UPLOADS": "on"}
                with serve(folder, flag, env=env, program=[program]) as service:
                    scores = play(service.http)
                assert "Traceback" not in service.output, service.output
                click.echo(f"{version} from {source}: {scores}")


if __name__ == "__main__":
    main()

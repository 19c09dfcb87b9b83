"""The starter in each language that is uploaded as source, against itself in one sandbox.

python -m benchmarks.languages [--matches N]

The languages take turns. A move's time includes the way to the sandbox's process and back, and a
match's includes the engine and loading four fresh instances.
"""

import argparse
import time
from collections import defaultdict
from importlib.resources import files
from statistics import median

from cardhockey.kit.starter import LANGUAGES
from cardhockey.runners.running import HostedBot, play_match
from cardhockey.runners.sandbox.budget import Budget
from cardhockey.runners.sandbox.build import build
from cardhockey.runners.sandbox.runner import SandboxRunner
from cardhockey.runners.sandbox.sandbox import Sandbox
from cardhockey.runners.sources import Source
from cardhockey.submissions.rules.packages import read_package


def loaded(sandbox: Sandbox, language: str) -> HostedBot:
    source = files("cardhockey.kit").joinpath(LANGUAGES[language].starter).read_bytes()
    bot = HostedBot(Source(language), SandboxRunner(sandbox, read_package(source), Budget()))
    began = time.perf_counter()
    bot.load()
    print(f"{language:12}first loaded in {time.perf_counter() - began:.2f} s")
    return bot


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--matches", type=int, default=60)
    count = parser.parse_args().matches
    build()
    matches, moves = defaultdict(list), defaultdict(list)
    with Sandbox() as sandbox:
        bots = {name: loaded(sandbox, name) for name in ("python", "javascript", "typescript")}
        for number in range(count):
            for name, bot in bots.items():
                began = time.perf_counter()
                decisions = play_match([bot] * 4, "classic", {}, str(number)).decisions
                matches[name].append(time.perf_counter() - began)
                if any(each.fault for each in decisions):
                    raise SystemExit(f"The {name} starter made a fault.")
                moves[name] += (each.seconds for each in decisions)
    for name in bots:
        move, match = 1000 * median(moves[name]), 1000 * median(matches[name])
        print(f"{name:12}{move:.2f} ms a move, {match:.0f} ms a match (medians)")


if __name__ == "__main__":
    main()

"""Run a folder of other people's bots as the remote players of a tournament.

    python run_submissions.py FOLDER TOURNAMENT_ID < tokens.csv

tokens.csv is what `cardhockey tournament roster` printed. The bot of a row is FOLDER/LABEL.py, or
the folder FOLDER/LABEL with a bot.py in it, and its output goes to FOLDER/LABEL.log. The server
is CARDHOCKEY_URL. This ends when the tournament does.
"""

import csv
import os
import subprocess
import sys
from pathlib import Path

if len(sys.argv) != 3:
    sys.exit(__doc__)
folder, tournament = Path(sys.argv[1]), sys.argv[2]
submitted = {
    path.name.removesuffix(".py"): path
    for path in folder.iterdir()
    if path.suffix == ".py" or path.is_dir()
}

running = {}
for row in csv.DictReader(sys.stdin.buffer.read().decode("utf-8-sig").splitlines()):
    label, bot = row["label"], submitted.get(row["label"])
    if bot is None or not row["token"]:
        print(f"{label}: no bot or no token, so it will be absent", file=sys.stderr)
        continue
    with (folder / f"{label}.log").open("wb") as log:
        running[label] = subprocess.Popen(
            [
                sys.executable,
                "-m",
                "cardhockey",
                "bot",
                "run",
                bot.resolve(),
                "--tournament",
                tournament,
            ],
            env=os.environ | {"CARDHOCKEY_TOKEN": row["token"]},
            stdin=subprocess.DEVNULL,
            stdout=log,
            stderr=log,
        )

for label, process in running.items():
    if process.wait():
        print(f"{label}: it stopped early. See {folder / label}.log", file=sys.stderr)

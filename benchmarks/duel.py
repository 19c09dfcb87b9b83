"""Time and memory of `cardhockey bot duel`: python benchmarks/duel.py [MATCHES ...]

CPU time is that of all the duel's processes, so it means the same on a busy machine.
"""

import argparse
import gzip
import os
import subprocess
import sys
import tempfile
from pathlib import Path

BOT = [sys.executable, "-m", "cardhockey", "bot"]
RSS_UNIT = 1 if sys.platform == "darwin" else 1024


def measure(title: str, matches: int, *arguments: str, out: Path | None = None) -> None:
    flags = [f"--matches={matches}", "--seed=benchmark", "--jobs=2"]
    flags += [f"--out={out}"] if out else []
    duel = subprocess.Popen([*BOT, "duel", *arguments, *flags], stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(duel.pid, 0)
    if status:
        raise SystemExit(f"The duel failed: {title}")
    cpu_ms = 1000 * (usage.ru_utime + usage.ru_stime) / matches
    line = f"{title:28}{matches:>9,}{cpu_ms:>10.1f}{usage.ru_maxrss * RSS_UNIT / 1e6:>12.1f}"
    if out:
        with gzip.open(out) as rows:
            line += f"{sum(1 for _ in rows):>12,}{out.stat().st_size / 1e6:>9.1f}"
    print(line, flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("matches", nargs="*", type=int, default=[1_000, 10_000, 100_000])
    sizes = parser.parse_args().matches
    print(f"{'':28}{'matches':>9}{'CPU ms':>10}{'largest MB':>12}{'rows':>12}{'file MB':>9}")
    with tempfile.TemporaryDirectory() as folder:
        out = Path(folder, "rows.ndjson.gz")
        starter = str(Path(folder, "starter.py"))
        subprocess.run([*BOT, "new", starter], check=True, stdout=subprocess.DEVNULL)
        measure("a file", sizes[0], starter, "counter")
        measure("a file, --no-sandbox", sizes[0], starter, "counter", "--no-sandbox")
        for matches in sizes[:2]:
            measure("decisions", matches, "greedy", "random", "--rows=decisions", out=out)
        for matches in sizes:
            measure("replays", matches, "greedy", "random", out=out)


if __name__ == "__main__":
    main()

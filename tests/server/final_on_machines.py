"""A ladder's final on machines that fail, and again on one. `test_joining.py` runs this apart."""

import csv
import os
import signal
import sys
from contextlib import ExitStack
from pathlib import Path

from cardhockey.client import Client
from tests.namespaces import SERVER, Machine, switch_on
from tests.processes import CARDHOCKEY, Process, cardhockey, environment, frozen, serve, wait_for
from tests.runners.uploads import STARTER, bot
from tests.server.test_joining import machines_of

SETTINGS = {
    "CARDHOCKEY_UPLOADS": "on",
    "CARDHOCKEY_LADDER_PAIRS_TO_SETTLE": "1",
    "CARDHOCKEY_LADDER_FINAL_MATCHES": "48",
}
BOTS = [
    STARTER,
    bot("return rng.choice(view.legal_moves)"),
    # Its moves depend on its notes and on the fuel that it has burnt.
    bot(
        top="import time",
        move="self.n = getattr(self, 'n', 0) + time.monotonic_ns()\n"
        "return view.legal_moves[self.n % len(view.legal_moves)]",
    ),
]


def enter_class(organiser):
    ladder = organiser.ladders.create(house_bots=["bot:counter"]).id
    roster = b"Student ID\n" + b"\n".join(b"s100%d" % n for n in range(len(BOTS)))
    rows = organiser.request("POST", f"/v1/ladders/{ladder}/roster", content=roster)["items"]
    for row, file in zip(rows, BOTS, strict=True):
        with Client(organiser.url, token=row["token"]) as student:
            student.ladders.enter(ladder, student.submissions.upload(file, ruleset="classic").id)
    return ladder


def grades_of(organiser, ladder):
    """Those of the final. The ladder's own pairs are dealt by chance."""

    def final_rows():
        rows = list(csv.DictReader(organiser.ladders.grades(ladder).decode().splitlines()))
        return all(row["result_from"] == "final" for row in rows) and rows

    rows = wait_for(final_rows, "the grades")
    by_chance = ("ladder_", "pairs", "provisional")
    return [{name: row[name] for name in row if not name.startswith(by_chance)} for row in rows]


def on_machines(folder, stack):
    def join(machine):
        command = [*machine.within, *CARDHOCKEY, "join", invitation, "--background-workers=1"]
        return stack.enter_context(Process(folder, command, environment()))

    def played():
        return organiser.tournaments.get(final).played

    server = stack.enter_context(serve(folder, f"--admit-workers={SERVER}", env=SETTINGS))
    data = folder / "data"
    invitation = data / "machines/invitation.txt"
    doomed, remote, spare = (stack.enter_context(Machine(folder, name)) for name in "ABC")
    joined = [join(doomed), join(remote)]
    organiser = stack.enter_context(Client(server.url))
    organiser.register("Teacher")
    ladder = enter_class(organiser)
    wait_for(lambda: {"A", "B"} <= machines_of(data), "both machines")
    organiser.ladders.close(ladder)
    final = wait_for(lambda: organiser.ladders.get(ladder).final, "the final")

    first, second = (each.descendants("cardhockey_workers")[0].pid for each in joined)
    with frozen(first), frozen(second):
        assert not cardhockey("backup", folder / "backup", f"--data-dir={data}").returncode
        at_backup = played()
    wait_for(lambda: played() > at_backup, "the final to go on")
    remote.cut_off()
    for pid in (joined[0].popen.pid, first):
        os.kill(pid, signal.SIGKILL)
    at_faults = played()
    assert not organiser.tournaments.get(final).over

    join(spare)
    wait_for(lambda: played() > at_faults and machines_of(data) & {"A", "B", "C"} == {"C"}, "C")
    remote.plug_in()  # it still holds whatever it was playing
    wait_for(lambda: "B" in machines_of(data), "the machine that was cut off to come back")
    grades = grades_of(organiser, ladder)
    print(f"{at_backup} matches at the backup, {at_faults} at the faults, {played()} in all")
    assert "Traceback" not in server.output + joined[1].output
    return organiser.token, ladder, grades


def main(folder):
    switch_on()
    with ExitStack() as stack:
        token, ladder, grades = on_machines(folder, stack)
    alone = folder / "alone"
    assert not cardhockey("restore", folder / "backup", f"--data-dir={alone}/data").returncode
    with serve(alone, "--background-workers=2", env=SETTINGS) as server:
        assert grades_of(Client(server.url, token=token), ladder) == grades
    assert len({row["final_points"] for row in grades}) > 1


if __name__ == "__main__":
    main(Path(sys.argv[1]))

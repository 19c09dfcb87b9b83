"""A course on a machine with no Redis, with every process killed after each step."""

import csv
import io
import os
import signal
from contextlib import ExitStack, suppress
from itertools import combinations
from zipfile import ZipFile

import pytest

from cardhockey.client import Client
from tests.processes import are_gone, free_port, serve, wait_for
from tests.runners.uploads import bot

SETTINGS = {
    "CARDHOCKEY_UPLOADS": "on",
    "CARDHOCKEY_LADDER_PAIRS_TO_SETTLE": "8",
    "CARDHOCKEY_LADDER_FINAL_MATCHES": "40",
}
CLASS = "Student ID,Name\ns1,Left Winger\ns2,Goal Keeper\ns3,Blue Liner\n"
CHOICES = ("view.legal_moves[0]", "view.legal_moves[-1]", "rng.choice(view.legal_moves)")
FILES = [bot(f"return {choice}") for choice in CHOICES]


@pytest.mark.slow
def test_nothing_is_lost_and_the_grades_are_those_of_a_calm_run(tmp_path, guest):
    flags, stack = (f"--port={free_port()}", "--background-workers=1"), ExitStack()

    def start():
        return stack.enter_context(serve(tmp_path, *flags, env=SETTINGS, embedded=True))

    def crash(result=None):
        nonlocal service
        family = service.descendants()
        for pid in (service.popen.pid, *(each.pid for each in family)):
            with suppress(ProcessLookupError):
                os.kill(pid, signal.SIGKILL)
        service.popen.wait()
        wait_for(lambda: are_gone(family), "every process to end")
        service = start()
        return result

    def client(token=None):
        return stack.enter_context(Client(service.url, token))

    with stack:
        service = start()
        teacher = client(
            crash(client().request("POST", "/v1/players", json={"name": "T"}))["token"]
        )
        ladder = teacher.ladders.create().id
        students = [
            client(each.token) for each in crash(teacher.ladders.roster(ladder, CLASS)).items
        ]
        versions = []
        for student, file in zip(students, FILES, strict=True):
            versions.append(student.submissions.upload(file, ruleset="classic").id)
            crash(student.ladders.enter(ladder, versions[-1]))
        crash(teacher.ladders.close(ladder))
        final = wait_for(lambda: teacher.ladders.get(ladder).final, "the final")
        for count in (1, 20, 60):
            crash(wait_for(lambda n=count: teacher.tournaments.get(final).played >= n, "play"))
        wait_for(lambda: not teacher.ladders.get(ladder).estimate.matches_left, "the rest")

        grades = list(
            csv.DictReader(io.StringIO(teacher.ladders.grades(ladder).decode("utf-8-sig")))
        )
        assert [(row["label"], row["submission"]) for row in grades] == list(
            zip(("s1", "s2", "s3"), versions, strict=True)
        )
        assert {(row["result_from"], row["final_matches"], row["faults"]) for row in grades} == {
            ("final", "40", "0")
        }
        with ZipFile(io.BytesIO(teacher.ladders.sources(ladder))) as sources:
            assert list(map(sources.read, sources.namelist())) == FILES

        seed = teacher.tournaments.get(final).json["seed"]
        own = [teacher.submissions.upload(file, ruleset="classic").id for file in FILES]
        points = {teacher.submissions.verdict(each).entrant: 0 for each in own}
        for two in combinations(points, 2):  # every pairing of a final has the same deals
            calm = teacher.tournaments.create(entrants=two, seed=seed, matches_per_pairing=20).id
            wait_for(lambda it=calm: teacher.tournaments.get(it).status == "finished", "a calm run")
            for row in teacher.tournaments.get(calm).standings:
                points[row.entrant] += row.points
        assert list(points.values()) == [float(row["final_points"]) for row in grades]

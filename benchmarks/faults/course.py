"""A teacher and two students, who run one short course after another."""

import secrets

from benchmarks.faults.clients import Organiser

STUDENTS = 2
BOT = """from cardhockey.bots import Bot

class Entry(Bot):  # {mark}
    def choose(self, view, rng):
        return view.legal_moves[{index}]
"""


class Course(Organiser):
    def _play(self, teacher, _):
        terms = {"registration": "open", "house_bots": ["bot:greedy"]}
        ladder = self.send("POST", "/v1/ladders", teacher, terms, keyed=True)["id"]
        path = f"/v1/ladders/{ladder}"
        entries = self._ledger.ladders[ladder] = []
        students = [self.register("Student") for _ in range(STUDENTS)]
        for student in students * 2:  # the second version replaces the first
            file = BOT.format(mark=secrets.token_hex(8), index=self._chance.choice((0, -1)))
            upload = self.send("POST", "/v1/me/submissions?ruleset=classic", student, file.encode())
            self._ledger.uploads[upload["id"]] = file.encode()
            self.expect(student, "submission_accepted", upload["id"])
            self.send("POST", f"{path}/entries", student, {"submission": upload["id"]}, keyed=True)
            entries.append(upload["id"])

        def is_settled(view):
            settled = {row["submission"] for row in view["standings"] if not row["provisional"]}
            return settled >= set(entries[-STUDENTS:])

        self._await(path, is_settled)
        self.send("POST", f"{path}/close", teacher, {}, keyed=True)
        final = self._await(path, lambda view: view["final"])["final"]
        self._see_out(final, teacher)
        for student, version in zip(students, entries[-STUDENTS:], strict=True):
            self.expect(student, "rating_settled", version)
            self.expect(student, "ladder_ended", ladder)
            self.expect(student, "tournament_ended", final)
            self.read_feed(student)

"""Finding a bot's crashes, illegal moves and slow moves, and showing its author where they are."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from statistics import fmean
from textwrap import fill, indent

from cardhockey.bots.turns import Decision
from cardhockey.engine import Move, View, move_to_json, team_of
from cardhockey.engine.rulesets import RULESETS
from cardhockey.runners.base import Answer
from cardhockey.runners.running import HouseBot, RunningBot, StruckOut, play_match
from cardhockey.runners.sandbox.budget import Usage
from cardhockey.runners.sources import Source

# A server is busier than the author's machine.
SLOW_SHARE = 0.5
_SPENT_SHARE = 0.8  # fuel is the same everywhere, but another position may need more
# Careless opponents reach positions that careful ones never do.
_OPPONENTS = (HouseBot(Source("random")), HouseBot(Source("counter")))
TITLES = {"crash": "Crash", "illegal_move": "Illegal move", "timeout": "Too slow"}
_FRAME = re.compile(r'File ".*", line \d+|(?:\n    at .*\n.*)+')  # Python's last, or a whole stack


@dataclass
class Finding:
    title: str
    detail: str
    first: Decision
    is_fault: bool  # or else only a warning
    count: int = 1
    output: str = ""  # what the bot printed in that move, if its runner collects it

    def __str__(self) -> str:
        times = f", {self.count} times. The first:" if self.count > 1 else ":"
        body = f"{self.detail}\n\n{describe_position(self.first.view)}"
        return f"{self.title}{times}\n{indent(body, '  ')}"


@dataclass
class GameReport:
    """How a bot did in one game."""

    game: str
    matches: int = 0
    seconds: list[float] = field(default_factory=list)
    faults: int = 0

    @property
    def outcome(self) -> str:
        verdict = f"{self.faults} faulty" if self.faults else "all legal"
        return (
            f"{self.game}: {len(self.seconds):,} move{'s' * (len(self.seconds) > 1)}"
            f" in {self.matches:,} match{'es' * (self.matches > 1)}, {verdict}"
        )

    def __str__(self) -> str:
        mean, slowest = 1000 * fmean(self.seconds), 1000 * max(self.seconds)
        return f"{self.outcome}; mean {mean:.2f} ms, slowest {slowest:.1f} ms"


class Check:
    def __init__(
        self,
        bot: RunningBot,
        move_seconds: float,
        seed: str,
        enough: Callable[[], bool] | None = None,
    ) -> None:
        """Given `enough`, it ends at the first fault, or at a move after which that is true."""
        self.usage = Usage()
        self._enough = enough
        self._stopped = False
        self._answers: Mapping[int, Answer] = {}  # in the latest match
        self._bot = bot
        self._move_seconds = move_seconds
        self._seed = seed
        self._findings: dict[tuple[str, ...], Finding] = {}

    @property
    def findings(self) -> list[Finding]:
        """Each different thing that went wrong, faults first."""
        return sorted(self._findings.values(), key=lambda finding: not finding.is_fault)

    def run(self, rulesets: Sequence[str], matches: int) -> Iterator[GameReport]:
        """Play each rule set, plain and with each of its options."""
        for ruleset in rulesets:
            for options in ({}, *({option: True} for option in RULESETS[ruleset].options)):
                if not self._stopped:
                    yield self._try(ruleset, options, matches)

    def _try(self, ruleset: str, options: Mapping[str, bool], matches: int) -> GameReport:
        report = GameReport(" with ".join([ruleset, *options]))
        # A faulty match says enough, and one with timeouts takes long.
        while report.matches < matches and not (report.faults or self._stopped):
            decisions = self._play(ruleset, options, report.matches)
            for decision in decisions:
                self._judge(decision)
            report.seconds += [decision.seconds for decision in decisions]
            report.faults = sum(decision.fault is not None for decision in decisions)
            # A runner that counts fuel is the sandbox, where every match repeats.
            if report.matches == 0 and not (report.faults or self.usage.moves):
                self._compare(decisions, self._play(ruleset, options, 0))
            report.matches += 1
        return report

    def _play(self, ruleset: str, options: Mapping[str, bool], number: int) -> list[Decision]:
        opponent = _OPPONENTS[number // 2 % len(_OPPONENTS)]
        seated = [self._bot if seat % 2 == number % 2 else opponent for seat in range(4)]

        def stop(decision: Decision) -> bool:
            if self._enough and seated[decision.seat] is self._bot:
                self._stopped = decision.fault is not None or self._enough()
            return self._stopped

        played = play_match(seated, ruleset, options, f"{self._seed}:{number}", stop)
        self._answers = played.answers
        for answer in played.answers.values():
            self.usage.add(answer)
        return [decision for decision in played.decisions if seated[decision.seat] is self._bot]

    def _judge(self, decision: Decision) -> None:
        answer = self._answers.get(decision.before.version) or Answer(decision.move)
        if fault := decision.fault:
            # Crashes differ by where they happen. A hanging bot is caught anywhere in its loop.
            where = _FRAME.findall(fault.detail)[-1:] if fault.reason == "crash" else []
            if not isinstance(fault, StruckOut):
                title = TITLES[fault.reason]
                self._note(
                    Finding(title, fault.detail, decision, True, output=answer.output), *where
                )
        elif answer.fuel_used is not None:
            if (answer.budget_used or 0) > _SPENT_SHARE:
                took = f"The move used {answer.budget_used:.0%} of its fuel."
                self._note(Finding("Warning: close to the fuel limit", took, decision, False))
        elif 0 < SLOW_SHARE * self._move_seconds < decision.seconds:
            took = f"The move took {decision.seconds:.2f} s of {self._move_seconds:g} s."
            self._note(Finding("Warning: close to the time limit", took, decision, False))

    def _compare(self, first: list[Decision], again: list[Decision]) -> None:
        for before, after in zip(first, again, strict=False):
            if after.fault:
                self._judge(after)
                return
            if before.move != after.move:
                detail = (
                    f"Given the same match twice, it chose {before.move} and then {after.move}.\n"
                    "Draw from `rng`, not from the `random` module, and keep notes in `self`."
                )
                self._note(Finding("Warning: not reproducible", detail, before, False))
                return

    def _note(self, finding: Finding, *where: str) -> None:
        known = self._findings.setdefault((finding.title, *where), finding)
        known.count += known is not finding


def describe_position(view: View) -> str:
    game = " with ".join([view.ruleset, *(name for name, on in view.options.items() if on)])
    board = ", ".join(f"{name}={value!r}" for name, value in view.board._asdict().items())
    lines = {
        "position": f"{game}, period {view.period}, seat {view.seat} ({team_of(view.seat)}),"
        f" score {view.score.home}-{view.score.away}",
        "hand": " ".join(view.hand),
        "played": " ".join(view.played),
        "board": board,
        "legal": ", ".join(map(_describe_move, view.legal_moves)),
    }
    return "\n".join(
        fill(text or "(none)", 96, initial_indent=f"{name:10}", subsequent_indent=" " * 10)
        for name, text in lines.items()
    )


def _describe_move(move: Move) -> str:
    return " ".join(str(value) for name, value in move_to_json(move).items() if name != "seat")

"""Checking an upload by playing. The same file gets the same report on every machine."""

from collections.abc import Iterator, Sequence
from math import ceil
from textwrap import indent

from cardhockey.runners.check import TITLES, Check, Finding, describe_position
from cardhockey.runners.running import HostedBot
from cardhockey.runners.sandbox.budget import Budget, SandboxFault
from cardhockey.runners.sandbox.runner import SandboxRunner
from cardhockey.runners.sandbox.sandbox import Sandbox
from cardhockey.runners.sources import Source
from cardhockey.submissions.rules.packages import Package
from cardhockey.submissions.rules.reports import BudgetUse, CheckFinding, CheckReport

MATCHES = 2  # of each game, and of each of its options
FUEL_PER_GAME = 6_000_000_000  # then a slow bot is judged on the moves that it has made


def check_package(
    sandbox: Sandbox,
    package: Package,
    rulesets: Sequence[str],
    budget: Budget,
    is_proven: bool = False,
) -> CheckReport:
    """Raises `SandboxUnavailable` if the failure is not the bot's.

    A bot `is_proven` if it has been accepted before, and so is known to compile.
    """
    runner = SandboxRunner(sandbox, package, budget, is_proven)
    try:
        runner.load()
        return _play(runner, rulesets, budget)
    except SandboxFault as fault:
        printed = runner.loading.output if runner.loading else ""
        title = TITLES[fault.reason]
        finding = CheckFinding(title=title, kind=fault.kind, detail=fault.detail, output=printed)
        return _report("Rejected: the bot did not load.", (), [finding], _use(runner, budget))
    finally:
        runner.close()


def unreadable(cause: str) -> CheckReport:
    """The report on a file that holds no bot to run."""
    finding = CheckFinding(title="Bad file", kind="bad_package", detail=cause)
    return _report("Rejected: the file holds no bot that can be run.", (), [finding], None)


def _play(runner: SandboxRunner, rulesets: Sequence[str], budget: Budget) -> CheckReport:
    bot = HostedBot(Source("upload"), runner)
    passed: list[str] = []
    findings: list[CheckFinding] = []
    games: list[str] = []
    for ruleset in rulesets:
        before, loading_before = runner.fuel_burnt, runner.fuel_burnt_loading

        def is_spent(limit: int = before + FUEL_PER_GAME) -> bool:
            return runner.fuel_burnt > limit

        check = Check(bot, 0, "upload", enough=is_spent)
        games += [report.outcome for report in check.run([ruleset], MATCHES)]
        findings += (_finding(ruleset, each) for each in check.findings)
        if not any(each.is_fault for each in check.findings):
            passed.append(ruleset)
            if is_spent():
                loading = runner.fuel_burnt_loading - loading_before
                games.append(_cut_short(ruleset, loading, runner.fuel_burnt - before - loading))
    return _report(_summary(rulesets, passed), passed, findings, _use(runner, budget), games)


def _cut_short(ruleset: str, loading: int, moves: int) -> str:
    cause = "The bot is slow to load" if loading > moves else "The bot's moves are slow"
    return (
        f"{cause}, so its check in {ruleset} was cut short. Loading it for each seat burnt"
        f" {loading:,} units of fuel in all, and its moves burnt {moves:,}."
    )


def _summary(rulesets: Sequence[str], passed: Sequence[str]) -> str:
    good, bad = " and ".join(passed), " and ".join(r for r in rulesets if r not in passed)
    if not passed:
        return f"Rejected: the bot made a fault in {bad}."
    if bad:
        return f"Accepted for {good} only. The bot made a fault in {bad}, so it cannot play that."
    return f"Accepted for {good}."


def _finding(ruleset: str, found: Finding) -> CheckFinding:
    fault = found.first.fault
    return CheckFinding(
        title=found.title,
        kind=fault.kind if isinstance(fault, SandboxFault) else None,
        detail=found.detail,
        ruleset=ruleset,
        position=describe_position(found.first.view),
        output=found.output,
    )


def _use(runner: SandboxRunner, budget: Budget) -> BudgetUse:
    return BudgetUse(
        move_fuel=budget.move_fuel,
        move_fuel_used=runner.most_fuel,
        load_fuel=budget.load_fuel,
        load_fuel_used=runner.loading.fuel if runner.loading else 0,
        memory_mb=budget.memory_mb,
        memory_mb_used=ceil(runner.most_memory / 2**20),
    )


def _report(
    summary: str,
    passed: Sequence[str],
    findings: Sequence[CheckFinding],
    use: BudgetUse | None,
    games: Sequence[str] = (),
) -> CheckReport:
    parts = [summary, "\n".join(games), *_described(findings), _described_use(use) if use else ""]
    text = "\n\n".join(filter(None, parts))
    return CheckReport(
        summary=summary, rulesets=tuple(passed), findings=tuple(findings), budget=use, text=text
    )


def _described(findings: Sequence[CheckFinding]) -> Iterator[str]:
    for each in findings:
        printed = each.output and f"It printed:\n{indent(each.output.rstrip(), '  ')}"
        body = "\n\n".join(filter(None, [each.detail.rstrip(), each.position, printed]))
        yield f"{each.title}{f' in {each.ruleset}' if each.ruleset else ''}:\n{indent(body, '  ')}"


def _described_use(use: BudgetUse) -> str:
    def share(used: int, allowed: int) -> str:
        return f"{used:,} of {allowed:,} units of fuel ({used / allowed:.2%})"

    return (
        f"Its costliest move used {share(use.move_fuel_used, use.move_fuel)}.\n"
        f"Loading used {share(use.load_fuel_used, use.load_fuel)}.\n"
        f"It used {use.memory_mb_used} of {use.memory_mb} MB of memory."
    )

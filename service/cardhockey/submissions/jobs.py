"""Giving an upload its verdict."""

from contextlib import suppress
from dataclasses import replace

from cardhockey.engine.rulesets import RULESETS
from cardhockey.refusals import NotFound
from cardhockey.runners.sandbox.budget import Budget
from cardhockey.runners.sandbox.verdict import check_package, unreadable
from cardhockey.service import Service
from cardhockey.store.repository import Request
from cardhockey.submissions.rules import packages
from cardhockey.submissions.rules.events import Checked, Event
from cardhockey.submissions.rules.refusals import UploadError
from cardhockey.submissions.rules.reports import CheckFinding, CheckReport
from cardhockey.submissions.rules.state import Stored, Submission

BUILD_RECHECK_MS = 500


def run_check(service: Service, submission_id: str) -> int | None:
    """A worker's part. Returns when to try again, if the sandbox is not built yet."""
    then = service.submissions.load(submission_id)
    if then is None:
        return None
    if not then.awaits_check:  # its verdict has made this due once more
        service.reactions.submission_checked(service, then)
        return None
    if (report := _report_on(service, then)) is None:
        return service.now() + BUILD_RECHECK_MS

    def conclude(now: Stored) -> Request[Event]:
        same_check = _terms_of(now) == _terms_of(then)
        if now.status != "checking" or not same_check:
            return Request([])
        writes = [service.submissions.reporting(now.id, report)]
        # It may be playing a game that it passed before, so it keeps that.
        passed = tuple(dict.fromkeys((*now.rulesets, *report.rulesets)))
        return Request([Checked(passed)], writes=writes)

    with suppress(NotFound):  # it was deleted meanwhile
        service.submissions.change(submission_id, conclude)
    return None


def _terms_of(check: Submission) -> object:
    return check.requested, check.check_budget, check.revision


def _report_on(service: Service, submission: Submission) -> CheckReport | None:
    file = service.submissions.file(submission.id) or b""
    try:
        package = packages.read_package(file, submission.revision)
    except UploadError as error:
        return unreadable(str(error))
    if not service.uploads.prepare():
        return None
    games = [each for each in submission.requested if each in RULESETS]
    asked, proven = Budget(*submission.check_budget), bool(submission.rulesets)
    report = check_package(service.uploads.sandbox, package, games, asked, is_proven=proven)
    return _with_origin(report, package)


def _with_origin(report: CheckReport, package: packages.Package) -> CheckReport:
    """Say how the file was read."""
    lines, findings = [report.text, package.origin], report.findings
    if package.warning:
        lines.append(f"Warning: {package.warning}")
        findings += (CheckFinding(title="Warning: not UTF-8", kind=None, detail=package.warning),)
    file = package.chosen or package.main
    return replace(report, file=file, findings=findings, text="\n\n".join(lines))

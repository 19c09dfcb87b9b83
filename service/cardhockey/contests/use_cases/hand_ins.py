"""Handing submissions in, whatever kind of event takes them."""

from collections.abc import Iterable, Mapping

from cardhockey.contests.rules.hand_ins import Verdict, Verdicts
from cardhockey.engine.refusals import Invalid
from cardhockey.ids import submission_of
from cardhockey.service import Service
from cardhockey.submissions.rules.state import Submission
from cardhockey.submissions.use_cases import access


def admit(service: Service, player: str, wish: str, ruleset: str) -> Submission:
    """The player's own submission, if it is accepted for this game or may yet be."""
    submission = _find(service, submission_of(wish) or wish)
    if submission and submission.owner != player:
        raise Invalid("submission", "that is somebody else's. Hand in one that you uploaded")
    if submission and _verdict_on(submission, ruleset) == "checking":
        return submission
    return access.admit(service, player, wish, ruleset, "submission")


def verdicts_on(service: Service, ids: Iterable[str], ruleset: str) -> dict[str, Verdict]:
    return {id_: _verdict_on(_find(service, id_), ruleset) for id_ in ids}


def problems_of(service: Service, verdicts: Verdicts) -> Mapping[str, str]:
    """Why each rejected one was, in a line. This is for those who may read its source."""
    ids = [id_ for id_, verdict in verdicts.items() if verdict == "rejected"]
    reports = zip(ids, service.submissions.reports(ids), strict=True)
    return {id_: report.summary for id_, report in reports if report}


def _find(service: Service, submission_id: str) -> Submission | None:
    stored = service.submissions.load(submission_id)
    return stored.submission if stored and not stored.submission.deleted else None


def _verdict_on(submission: Submission | None, ruleset: str) -> Verdict:
    if submission is None:
        return "deleted"
    if ruleset in submission.rulesets:
        return "accepted"
    waits = submission.status == "checking" and ruleset in submission.requested
    return "checking" if waits else "rejected"

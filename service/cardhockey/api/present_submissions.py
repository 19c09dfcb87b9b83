"""Submissions as the API gives them. Only the owner gets the report."""

from collections.abc import Sequence

from cardhockey.app.service import Service
from cardhockey.app.submissions import access
from cardhockey.engine import plain
from cardhockey.engine.forms import time_to_json
from cardhockey.engine.plain import Json
from cardhockey.submissions.state import Submission

_SHOWN = ("id", "name", "owner", "sha256", "size", "status", "entrant", "rulesets", "public")


def submissions(service: Service, some: Sequence[Submission], viewer: str | None) -> list[Json]:
    reports = access.reports(service, viewer, some)
    return [
        {name: getattr(each, name) for name in _SHOWN}
        | {"created_at": time_to_json(each.created_at)}
        | ({"report": plain.write(reports.get(each.id))} if each.owner == viewer else {})
        for each in some
    ]


def submission(service: Service, one: Submission, viewer: str | None) -> Json:
    return submissions(service, [one], viewer)[0]

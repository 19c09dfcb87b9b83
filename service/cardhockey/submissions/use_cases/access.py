"""Who may see a submission, read its source and enter it."""

from collections.abc import Iterable, Sequence

from cardhockey.accounts.use_cases.players import suspended
from cardhockey.engine.refusals import Invalid
from cardhockey.ids import bot_of, submission_of
from cardhockey.paging import Page, page_of
from cardhockey.refusals import NotFound, NotTheOwner
from cardhockey.runners.uploads import sandbox_games
from cardhockey.service import Service
from cardhockey.store.repository import Request
from cardhockey.submissions.rules.events import Event, SourceShared
from cardhockey.submissions.rules.reports import CheckReport
from cardhockey.submissions.rules.state import Stored, Submission


def find(service: Service, submission_id: str) -> Submission:
    """By its id or its entrant. Anyone who has that may see all but its source and its report."""
    found = service.submissions.get(submission_of(submission_id) or submission_id)
    if found.public and found.owner in suspended(service):
        raise NotFound("That submission's owner is suspended.")
    return found


def topic(service: Service, submission_id: str) -> str:
    """What to subscribe to, to be woken by its verdict."""
    return service.submissions.streams.topic(submission_of(submission_id) or submission_id)


def listed(service: Service, owner: str | None, cursor: str | None, limit: int) -> Page[Submission]:
    """An owner's submissions, or with no owner the public ones. The newest come first."""
    walk = service.submissions.lists.walk(f"of:{owner}" if owner else "public", cursor)
    hidden = suspended(service)
    return page_of(walk, lambda each: each.owner not in hidden, limit)


def names(service: Service, bots: Iterable[str | None]) -> dict[str, str]:
    """The names of the submissions among these bots, by bot. With none, Redis is not asked."""
    found = service.submissions.names(set(filter(None, map(submission_of, bots))))
    return {bot_of(id_): name for id_, name in found.items()}


def own_among(service: Service, player: str | None, some: Sequence[Submission]) -> list[Submission]:
    """A team's versions are each of its students' own."""
    may_be_shared = any(each.owner != player and each.organisers for each in some)
    shared = service.reactions.team_bots(service, player) if player and may_be_shared else ()
    return [each for each in some if each.owner == player or each.id in shared]


def reports(
    service: Service, viewer: str | None, submissions: Sequence[Submission]
) -> dict[str, CheckReport | None]:
    """The reports of the viewer's own and their teams' among these, by id."""
    own = own_among(service, viewer, submissions)
    ids = [each.id for each in own if each.status != "checking"]
    return dict(zip(ids, service.submissions.reports(ids), strict=True))


def source(service: Service, reader: str, submission: Submission) -> bytes:
    is_own = own_among(service, reader, [submission])
    if not (is_own or service.reactions.grades(service, reader, submission)):
        raise NotTheOwner(
            "A submission's source is for its owner and their team, and for the staff of a contest"
            " that the owner entered it in."
        )
    if (file := service.submissions.file(submission.id)) is None:
        raise service.submissions.missing(submission.id)
    return file


def share_source(service: Service, submission_id: str, organiser: str) -> None:
    """Let an organiser read the source. Call it only when the owner has entered their contest."""

    def plan(each: Stored) -> Request[Event]:
        may_read = organiser in (each.owner, *each.organisers)
        return Request([] if may_read else [SourceShared(organiser)], each.owner)

    service.submissions.change(submission_id, plan)


def admit(
    service: Service, player: str, submission_id: str, ruleset: str, field: str
) -> Submission:
    """The submission, if this player may enter it in this game. Otherwise `field` is invalid."""
    found = service.submissions.find(submission_of(submission_id) or submission_id)
    if found is None:
        raise Invalid(field, "no submission has that id")
    if found.owner in suspended(service):
        raise Invalid(field, "that submission's owner is suspended")
    if reason := _objection(found, player, ruleset):
        raise Invalid(field, reason)
    if reason := service.uploads.why_unavailable():
        raise Invalid(field, reason.rstrip("."))
    return found


def _objection(submission: Submission, player: str, ruleset: str) -> str | None:
    if player != submission.owner and not submission.public:
        return "that submission is private, so only its owner can enter it"
    if ruleset in submission.rulesets:
        return None
    if ruleset not in sandbox_games():
        return f"uploaded bots cannot play {ruleset}: the sandbox lacks it"
    if ruleset not in submission.requested:
        return f"that submission was not checked for {ruleset}. Upload it with ?ruleset={ruleset}"
    if submission.status == "checking":
        return "that submission is still being checked. Wait until its status is accepted"
    return f"that submission was rejected for {ruleset}. Its report says why"

"""Handing submissions in to a contest, one by one or a class's at once."""

from collections.abc import Iterable, Mapping, Sequence

from cardhockey.accounts.rules.players import Caller
from cardhockey.contests.rules.hand_ins import HandIn, Verdict, Verdicts, has_own
from cardhockey.contests.use_cases import folders
from cardhockey.contests.use_cases.kinds import Kind, contests_of
from cardhockey.engine.refusals import Invalid
from cardhockey.ids import Entrant, is_player, submission_of
from cardhockey.service import Service
from cardhockey.store.repository import E, S
from cardhockey.submissions.rules.state import Submission
from cardhockey.submissions.use_cases import access


def hand_in(
    service: Service, kind: Kind[S, E], caller: Caller, id_: str, named: str, received: int
) -> S:
    """This accepts an invitation, or joins an open contest, if need be."""
    me = f"player:{caller.player}"

    def decide(state: S) -> Sequence[E]:
        kind.require_open(state, me, received)
        each = _admit(service, caller.player, named, kind.game(state).ruleset)
        return _handing_in(service, kind, state, {me: HandIn(each.id, each.sha256, received)})

    return kind.change(service, caller, id_, decide)


def upload_folder(
    service: Service,
    kind: Kind[S, E],
    player: str,
    id_: str,
    content: bytes,
    *,
    preview: bool,
    replace: bool,
) -> tuple[S, folders.Delivery]:
    """The staff hand in a zip of bots. A member's own is kept, unless they `replace` it."""

    def spared(state: S) -> set[Entrant]:
        bots = {who: kind.handed_in(state, who) for who in membership.labels if not replace}
        ids = {each.submission for own in bots.values() for each in own}
        verdicts = verdicts_on(service, ids, kind.game(state).ruleset)
        return {who for who, own in bots.items() if has_own(own, verdicts)}

    def decide(state: S) -> Sequence[E]:
        # While the folder was read, a member may have withdrawn or handed in their own.
        wanted = {*kind.membership(service, state).entered} - spared(state)
        return _handing_in(
            service, kind, state, {w: b for w, b in sent.bots.items() if w in wanted}
        )

    state = kind.store(service).get(id_)
    (membership := kind.membership(service, state)).staff.require(player)
    kind.require_open(state, None, service.now())
    game = kind.game(state)
    sent = folders.upload(
        service, player, membership, game, content, spared(state), preview=preview
    )
    return kind.change(service, Caller(player), id_, decide) if sent.bots else state, sent


def visible_members(service: Service, kind: Kind[S, E], state: S, viewer: str) -> list[Entrant]:
    """Whose entries a viewer may see: everyone's for the staff, and otherwise their own."""
    found = kind.membership(service, state)
    shown = (who for who in found.members if found.staff.has(viewer) or who == f"player:{viewer}")
    return list(filter(is_player, shown))


def take_in_verdict(service: Service, submission: Submission) -> None:
    for kind in service.reactions.contests:
        kind.take_in_verdict(service, submission)


def why_kept(service: Service, submission: Submission) -> str | None:
    reasons = (kind.why_kept(service, submission) for kind in service.reactions.contests)
    return next(filter(None, reasons), None)


def grades(service: Service, reader: str, submission: Submission) -> bool:
    """Whether this is one of the staff of a contest that has the submission."""
    return any(
        kind.staff(service, state).has(reader)
        and kind.shows_source(state, submission, reader)
        and not kind.membership(service, state).is_erased(f"player:{submission.owner}")
        for kind, state in contests_of(service, reader)
    )


def _handing_in(
    service: Service, kind: Kind[S, E], state: S, bots: Mapping[Entrant, HandIn]
) -> Sequence[E]:
    earlier = (each for who in bots for each in kind.handed_in(state, who))
    ids = {each.submission for each in (*bots.values(), *earlier)}
    verdicts = verdicts_on(service, ids, kind.game(state).ruleset)
    decided = kind.hand_in(service, state, bots, verdicts) if bots else ()
    # Before the append, so that no crash leaves a bot that its organiser cannot read.
    for each in bots.values():
        access.share_source(service, each.submission, kind.staff(service, state).organiser)
    return decided


def _admit(service: Service, player: str, asked: str, ruleset: str) -> Submission:
    """The player's own submission, if it is accepted for this game or may yet be."""
    submission = _find(service, submission_of(asked) or asked)
    if submission and submission.owner != player:
        raise Invalid("submission", "that is somebody else's. Hand in one that you uploaded")
    if submission and _verdict_on(submission, ruleset) == "checking":
        return submission
    return access.admit(service, player, asked, ruleset, "submission")


def verdicts_on(service: Service, ids: Iterable[str], ruleset: str) -> dict[str, Verdict]:
    return {id_: _verdict_on(_find(service, id_), ruleset) for id_ in ids}


def problems_of(service: Service, verdicts: Verdicts) -> Mapping[str, str]:
    """Why each rejected one was, in a line. This is for those who may read its source."""
    ids = [id_ for id_, verdict in verdicts.items() if verdict == "rejected"]
    reports = zip(ids, service.submissions.reports(ids), strict=True)
    return {id_: report.summary for id_, report in reports if report}


def _find(service: Service, submission_id: str) -> Submission | None:
    stored = service.submissions.find(submission_id)
    return stored.submission if stored else None


def _verdict_on(submission: Submission | None, ruleset: str) -> Verdict:
    if submission is None:
        return "deleted"
    if ruleset in submission.rulesets:
        return "accepted"
    waits = submission.status == "checking" and ruleset in submission.requested
    return "checking" if waits else "rejected"

"""Handing submissions in to a contest, one by one or a class's folder at once."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import partial
from typing import NamedTuple

from cardhockey.accounts.rules.players import Caller
from cardhockey.accounts.use_cases import players
from cardhockey.contests.rules.archives import CLASS_LIST, Archive
from cardhockey.contests.rules.folders import (
    GRADESCOPE_INDEX,
    Directory,
    Pack,
    SkippedFile,
    Sorting,
    sort_out,
    top_of,
)
from cardhockey.contests.rules.hand_ins import HandIn, Verdict, Verdicts, has_own
from cardhockey.contests.rules.members import Membership
from cardhockey.contests.rules.rosters.reading import aliases_in
from cardhockey.contests.rules.state import Contest, ContestTerms, S
from cardhockey.contests.use_cases import workbooks
from cardhockey.contests.use_cases.kinds import Kind, contests_of
from cardhockey.engine import Refusal
from cardhockey.engine.refusals import Invalid
from cardhockey.ids import Entrant, is_player, submission_of
from cardhockey.offloading import offload_bulk
from cardhockey.refusals import NotFound, RateLimited, StorageFull, TooLarge
from cardhockey.service import Service
from cardhockey.store.repository import E
from cardhockey.submissions.rules import refusals as faults
from cardhockey.submissions.rules.state import Submission
from cardhockey.submissions.use_cases import access, owning, uploading

_OF_ONE_STUDENT = (faults.UploadError, Invalid, NotFound, RateLimited, StorageFull, TooLarge)


class Delivery(NamedTuple):
    files: dict[Entrant, str]  # the name in the folder of each member's bot
    bots: dict[Entrant, HandIn]  # none in a preview
    skipped: list[SkippedFile]
    kept: list[Entrant]  # those whose own bots were kept


def hand_in(
    service: Service, kind: Kind[S, E], caller: Caller, id_: str, named: str, received: int
) -> S:
    """This accepts an invitation, or joins an open contest, if need be."""
    me = f"player:{caller.player}"

    def decide(state: S) -> Sequence[E]:
        member = state.enrolled.member_for(me)
        kind.require_open(state, member, received)
        each = _admit(service, state, caller.player, named)
        bot = HandIn(each.id, each.sha256, received, student=None if member == me else me)
        return _handing_in(service, kind, state, {member: bot})

    return kind.change(service, caller, id_, decide)


def admit_folder(service: Service, kind: Kind[S, E], player: str, id_: str) -> tuple[S, Membership]:
    """The contest, unless it would refuse any folder from this player."""
    state = kind.get_for_staff(service, id_, player)
    kind.require_open(state, None, service.now())
    uploading.require_sandbox(service, state.terms.ruleset)
    if not (membership := kind.membership(service, state)).holders():
        raise Invalid("body", "files are matched to a roster's labels, so send a roster first")
    return state, membership


def upload_folder(
    service: Service,
    kind: Kind[S, E],
    player: str,
    id_: str,
    content: bytes,
    *,
    preview: bool,
    replace: bool,
) -> tuple[S, Delivery]:
    """The staff hand in a zip of bots. A member's own is kept, unless they `replace` it."""

    def spared(state: S) -> set[Entrant]:
        bots = {who: kind.handed_in(state, who) for who in membership.labels if not replace}
        ids = {each.submission for own in bots.values() for each in own}
        verdicts = verdicts_on(service, ids, state.terms.ruleset)
        return {who for who, own in bots.items() if has_own(own, verdicts)}

    def decide(state: S) -> Sequence[E]:
        # While the folder was read, a member may have withdrawn or handed in their own.
        wanted = {*kind.membership(service, state).entered} - spared(state)
        bots = {who: bot for who, bot in sent.bots.items() if who in wanted}
        return _handing_in(service, kind, state, bots)

    state, membership = admit_folder(service, kind, player, id_)
    sent = _deliver(service, player, membership, state.terms, content, spared(state), preview)
    return kind.change(service, Caller(player), id_, decide) if sent.bots else state, sent


def visible_members(service: Service, kind: Kind[S, E], state: S, viewer: str) -> list[Entrant]:
    """Whose entries a viewer may see: their own or, for the staff, all in the rosters' order."""
    found = kind.membership(service, state)
    own, teams = found.enrolled.member_for(f"player:{viewer}"), found.enrolled.teams
    shown = (
        it for it in found.members if it == own or (found.staff.has(viewer) and it not in teams)
    )
    places = found.places
    return sorted(filter(is_player, shown), key=lambda who: places.get(who, len(places) + 1))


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
        and not kind.has_erased(service, state, f"player:{submission.owner}")
        for kind, state in contests_of(service, reader)
    )


def team_bots(service: Service, player: str) -> set[str]:
    """The submissions of the player's teams, which are as good as their own."""
    me = f"player:{player}"
    return {
        each.submission
        for kind, state in contests_of(service, player)
        if (team := state.enrolled.teams.get(me)) and kind.is_insider(service, state, me)
        for each in kind.all_handed_in(state).get(team, ())
    }


def _handing_in(
    service: Service, kind: Kind[S, E], state: S, bots: Mapping[Entrant, HandIn]
) -> Sequence[E]:
    earlier = (each for who in bots for each in kind.handed_in(state, who))
    ids = {each.submission for each in (*bots.values(), *earlier)}
    verdicts = verdicts_on(service, ids, state.terms.ruleset)
    decided = kind.hand_in(service, state, bots, verdicts) if bots else ()
    # Before the append, so that no crash leaves a bot that its organiser cannot read.
    own = kind.membership(service, state)
    for member, each in bots.items():
        access.share_source(service, each.submission, own.staff.organiser)
        if (record := own.record_of(member)).is_team or (record.label and record.alias):
            name = record.alias or players.account(service, member.removeprefix("player:"))["name"]
            owning.show_as(service, each.submission, name)
    return decided


def _admit(service: Service, state: Contest, player: str, asked: str) -> Submission:
    """What is to play, if it is accepted or may yet be. It belongs to the member.

    So a team gets a copy, which a student who leaves can neither change nor take along.
    """
    owner = state.enrolled.member_for(f"player:{player}").removeprefix("player:")
    found, terms = service.submissions.find(submission_of(asked) or asked), state.terms
    if found is None:
        return access.admit(service, player, asked, terms.ruleset, "submission")
    if not access.own_among(service, player, [found]):
        raise Invalid("submission", "that is somebody else's. Hand in one that you uploaded")
    if _verdict_on(found, terms.ruleset) != "checking":
        access.admit(service, found.owner, found.id, terms.ruleset, "submission")
    if found.owner == owner:
        return found
    file, budget = access.source(service, player, found), (terms.move_fuel, terms.memory_mb)
    copy, _ = uploading.submit(
        service, owner, file, found.name, terms.ruleset, player, *budget, note=found.note
    )
    return copy


def verdicts_on(service: Service, ids: Iterable[str], ruleset: str) -> dict[str, Verdict]:
    return {id_: _verdict_on(service.submissions.find(id_), ruleset) for id_ in ids}


def problems_of(service: Service, verdicts: Verdicts) -> Mapping[str, str]:
    """Why each rejected one was, in a line. This is for those who may read its source."""
    ids = [id_ for id_, verdict in verdicts.items() if verdict == "rejected"]
    reports = zip(ids, service.submissions.reports(ids), strict=True)
    return {id_: report.summary for id_, report in reports if report}


def _verdict_on(submission: Submission | None, ruleset: str) -> Verdict:
    if submission is None:
        return "deleted"
    if ruleset in submission.rulesets:
        return "accepted"
    waits = submission.status == "checking" and ruleset in submission.requested
    return "checking" if waits else "rejected"


def _deliver(
    service: Service,
    sender: str,
    membership: Membership,
    game: ContestTerms,
    content: bytes,
    spared: Collection[Entrant],
    preview: bool,
) -> Delivery:
    """Each submission belongs to its member. Those who are `spared` keep what they handed in."""
    members, others = _by_label(membership)
    try:
        archive = offload_bulk(partial(Archive, content))
        top, packs, skipped = _sort_out(archive, others)
    except faults.TooLarge as error:
        raise TooLarge(str(error)) from None
    except faults.UploadError as error:
        raise Invalid("body", _reason(error)) from None
    assistant = None if sender == membership.staff.organiser else sender
    delivery = Delivery({}, {}, skipped, [])
    budget = game.move_fuel, game.memory_mb
    for label, pack in packs.items():
        member = members[label]
        if member not in membership.entered:
            skipped.append(SkippedFile(pack.name, f"{label!r} has withdrawn"))
            continue
        if member in spared:
            why = f"{label!r} has handed in a bot of their own, which is kept unless you replace it"
            skipped.append(SkippedFile(pack.name, why))
            delivery.kept.append(member)
            continue
        try:
            file = offload_bulk(partial(archive.upload_of, pack, top))
            if preview:
                uploading.check_kind(file)
            else:
                owner = member.removeprefix("player:")
                made, _ = uploading.submit(
                    service, owner, file, None, game.ruleset, sender, *budget
                )
                delivery.bots[member] = HandIn(made.id, made.sha256, service.now(), True, assistant)
            delivery.files[member] = pack.name
        except _OF_ONE_STUDENT as error:
            skipped.append(SkippedFile(pack.name, _reason(error)))
    skipped.sort(key=lambda each: each.file)
    return delivery


def _by_label(own: Membership) -> tuple[dict[str, Entrant], dict[str, list[str]]]:
    """The members that files are matched to, and for each the labels that stand for it."""
    members: dict[str, Entrant] = {}
    labels: dict[str, list[str]] = {}
    taken = {each.label for each in own.students()}
    for student in own.students():
        called = label = student.label
        if team := own.team_label_of(student.entrant):
            called = team if any(map(str.isalpha, team)) else f"Team {team}"  # 1 is in many a name
            called += " (team)" * (called in taken)
        members[called] = own.enrolled.member_for(student.entrant)
        labels.setdefault(called, [called.replace(" ", "")] if team else []).append(label)
    return members, labels


def _sort_out(
    archive: Archive, labels: Mapping[str, list[str]]
) -> tuple[str, dict[str, Pack], list[SkippedFile]]:
    """The path of the students' files within the archive, and whose each is."""
    paths = [path for path in archive.paths if path != CLASS_LIST]
    top = offload_bulk(lambda: top_of(paths, Directory(labels)))
    class_list = offload_bulk(lambda: archive.read(CLASS_LIST) or archive.read(top + CLASS_LIST))
    inner = {path.removeprefix(top) for path in paths} - {CLASS_LIST, GRADESCOPE_INDEX}
    if not inner:
        raise Invalid("body", "the folder has no files in it")
    found, unused = _aliases(class_list, [label for own in labels.values() for label in own])
    aliases = {
        member: {alias for label in own for alias in (label, *found.get(label, ()))}
        for member, own in labels.items()
    }

    def sort() -> Sorting:
        index = archive.read(top + GRADESCOPE_INDEX).decode(errors="replace")
        return sort_out(inner, Directory(aliases), lambda it: archive.may_be_bot(top + it), index)

    packs, skipped = offload_bulk(sort)
    return top, packs, skipped + unused


def _aliases(class_list: bytes, labels: list[str]) -> tuple[dict[str, set[str]], list[SkippedFile]]:
    """A class list that is of no use is skipped like any other file."""
    why = "none of its rows has a member's label"
    try:
        aliases = offload_bulk(partial(aliases_in, workbooks.as_csv(class_list)[0], labels))
        if any(aliases.values()) or not class_list:
            return aliases, []
    except Refusal as refusal:
        why = _reason(refusal)
    return {}, [SkippedFile(CLASS_LIST, why)]


def _reason(error: Refusal | faults.UploadError) -> str:
    text = next(iter(error.errors.values()))[0] if isinstance(error, Invalid) else str(error)
    return text[0].lower() + text[1:].rstrip(".")

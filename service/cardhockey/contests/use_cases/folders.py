"""Uploading a folder of bots for a roster's members, whatever kind of contest they are in."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from cardhockey.contests.rules import folders
from cardhockey.contests.rules.archives import CLASS_LIST, Archive
from cardhockey.contests.rules.folders import GRADESCOPE_INDEX, Directory, SkippedFile
from cardhockey.contests.rules.hand_ins import HandIn
from cardhockey.contests.rules.membership import Membership
from cardhockey.contests.rules.rosters.reading import aliases_in
from cardhockey.contests.use_cases.kinds import Game
from cardhockey.engine import Refusal
from cardhockey.engine.refusals import Invalid
from cardhockey.ids import Entrant
from cardhockey.refusals import NotFound, RateLimited, StorageFull, TooLarge
from cardhockey.service import Service
from cardhockey.submissions.rules import packages
from cardhockey.submissions.use_cases import uploading

_OF_ONE_STUDENT = (packages.UploadError, Invalid, NotFound, RateLimited, StorageFull, TooLarge)


class Delivery(NamedTuple):
    files: dict[Entrant, str]  # the name in the folder of each member's bot
    bots: dict[Entrant, HandIn]  # none in a preview
    skipped: list[SkippedFile]
    kept: list[Entrant]  # those whose own bots were kept


def upload(
    service: Service,
    sender: str,
    membership: Membership,
    game: Game,
    content: bytes,
    spared: Collection[Entrant],
    *,
    preview: bool,
) -> Delivery:
    """Each submission belongs to its member. Those who are `spared` keep what they handed in."""
    uploading.require_sandbox(service, game.ruleset)
    members = {holder.label: holder.entrant for holder in membership.holders().values()}
    if not members:
        raise Invalid("body", "files are matched to a roster's labels, so send a roster first")
    with _as_refusals():
        archive = Archive(content)
        top, sorting = _sort_out(archive, list(members))
    assistant = None if sender == membership.staff.organiser else sender
    delivery = Delivery({}, {}, sorting.skipped, [])
    for label, pack in sorting.packs.items():
        member = members[label]
        if member not in membership.entered:
            delivery.skipped.append(SkippedFile(pack.name, f"{label!r} has withdrawn"))
            continue
        if member in spared:
            why = f"{label!r} has handed in a bot of their own, which is kept unless you replace it"
            delivery.skipped.append(SkippedFile(pack.name, why))
            delivery.kept.append(member)
            continue
        try:
            file = archive.upload_of(pack, top)
            if preview:
                uploading.check_kind(file)
            else:
                owner = member.removeprefix("player:")
                made, _ = uploading.submit(
                    service,
                    owner,
                    file,
                    None,
                    game.ruleset,
                    sender,
                    game.move_fuel,
                    game.memory_mb,
                )
                delivery.bots[member] = HandIn(made.id, made.sha256, service.now(), True, assistant)
            delivery.files[member] = pack.name
        except _OF_ONE_STUDENT as error:
            delivery.skipped.append(SkippedFile(pack.name, _reason(error)))
    delivery.skipped.sort(key=lambda each: each.file)
    return delivery


def _sort_out(archive: Archive, labels: list[str]) -> tuple[str, folders.Sorting]:
    """The path of the students' files within the archive, and whose each is."""
    paths = [path for path in archive.paths if path != CLASS_LIST]
    top = folders.top_of(paths, Directory(dict.fromkeys(labels, ())))
    class_list = archive.read(CLASS_LIST) or archive.read(top + CLASS_LIST)
    inner = {path.removeprefix(top) for path in paths} - {CLASS_LIST, GRADESCOPE_INDEX}
    if not inner:
        raise Invalid("body", "the folder has no files in it")
    index = archive.read(top + GRADESCOPE_INDEX).decode(errors="replace")
    aliases, unused = _aliases(class_list, labels)
    packs, skipped = folders.sort_out(inner, Directory(aliases), index)
    return top, folders.Sorting(packs, skipped + unused)


def _aliases(class_list: bytes, labels: list[str]) -> tuple[dict[str, set[str]], list[SkippedFile]]:
    """A class list that is of no use is skipped like any other file."""
    why = "none of its rows has a member's label"
    try:
        if any((aliases := aliases_in(class_list, labels)).values()) or not class_list:
            return aliases, []
    except Refusal as refusal:
        why = _reason(refusal)
    return {label: set() for label in labels}, [SkippedFile(CLASS_LIST, why)]


@contextmanager
def _as_refusals() -> Iterator[None]:
    try:
        yield
    except packages.TooLarge as error:
        raise TooLarge(str(error)) from None
    except packages.UploadError as error:
        raise Invalid("body", _reason(error)) from None


def _reason(error: Refusal | packages.UploadError) -> str:
    text = next(iter(error.errors.values()))[0] if isinstance(error, Invalid) else str(error)
    return text[0].lower() + text[1:].rstrip(".")

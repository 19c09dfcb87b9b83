"""Knowing a student again after a spreadsheet has taken their id for a number."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import combinations

from cardhockey.contests.rules.members import Holder
from cardhockey.contests.rules.rosters.headings import words_of
from cardhockey.contests.rules.rosters.reading import Member, Roster
from cardhockey.contests.rules.rosters.values import label_key, loose_key
from cardhockey.engine.refusals import Invalid

_MOST_COMPARED = 20  # spellings of one number


def with_known_labels(roster: Roster, known: Iterable[Holder]) -> Roster:
    """12345 becomes the 0012345 that was sent before, unless the list has that one too."""
    _check_apart(roster.members)
    listed, taken = {label_key(each.label) for each in roster.members}, set[str]()
    unlisted: dict[str, dict[str, Holder]] = defaultdict(dict)
    for holder in known:
        if (key := label_key(holder.label)) in listed:
            taken.add(key)
        else:
            unlisted[loose_key(holder.label)].setdefault(key, holder)

    members, meant = [], dict[str, str]()
    for member in roster.members:
        alike = [*unlisted[loose_key(member.label)].values()]
        if alike and label_key(member.label) not in taken:
            label = _meant_by(member, alike).label
            if (other := meant.setdefault(label, member.label)) != member.label:
                raise _doubt(f"both {other!r} and {member.label!r} could be {label!r}")
            members.append(member._replace(label=label))
        else:
            members.append(member)
    notes = [
        f"Ids that a spreadsheet has changed are read as they were sent before, such as {sent!r}"
        f" as {label!r}."
        for label, sent in [*meant.items()][:1]
    ]
    return roster._replace(members=members, notes=[*roster.notes, *notes])


def _meant_by(member: Member, alike: Sequence[Holder]) -> Holder:
    fitting = [each for each in alike if _is_same_person(member, each) is not False]
    if len(fitting) == 1:
        return fitting[0]
    others = " or ".join(map(_described, (fitting or alike)[:_MOST_COMPARED]))
    raise _doubt(f"{_described(member)} could be {others}, who was entered before")


def _check_apart(members: Sequence[Member]) -> None:
    by_number: dict[str, list[Member]] = defaultdict(list)
    for member in members:
        by_number[loose_key(member.label)].append(member)
    for alike in by_number.values():
        for one, other in combinations(alike[:_MOST_COMPARED], 2):
            if _is_same_person(one, other):
                raise _doubt(f"{_described(one)} and {other.label!r} could be one student")


def _is_same_person(one: Member, other: Member | Holder) -> bool | None:
    """None if nothing but their ids tells."""
    if one.address and other.address and label_key(one.address) == label_key(other.address):
        return True
    ones, others = (set(words_of(each.real_name or "").split()) for each in (one, other))
    return ones <= others or others <= ones if ones and others else None


def _described(student: Member | Holder) -> str:
    return repr(student.label) + (f" ({student.real_name})" if student.real_name else "")


def _doubt(why: str) -> Invalid:
    advice = "Write each id as it was first sent. If they are different students, list them all"
    return Invalid("roster", f"{why}. {advice}")

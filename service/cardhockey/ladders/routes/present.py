"""Ladders as the API gives them."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import asdict
from functools import partial

from cardhockey.accounts.use_cases import players
from cardhockey.contests.routes.names import Named, name_each, with_own_record
from cardhockey.contests.rules.members import Entrant
from cardhockey.contests.rules.results import Rating
from cardhockey.contests.use_cases import hand_ins
from cardhockey.engine.forms import time_to_json
from cardhockey.engine.plain import Json
from cardhockey.engine.seats import Place
from cardhockey.http.calls import Call
from cardhockey.http.routing import Rendered
from cardhockey.ladders.routes import schemas as shapes
from cardhockey.ladders.rules.standings import Placing, standings
from cardhockey.ladders.rules.state import Ladder, Version, status_of
from cardhockey.ladders.rules.summaries import Summary
from cardhockey.ladders.use_cases import reading
from cardhockey.matches.routes.present import Profiles
from cardhockey.matches.rules.history import History
from cardhockey.service import Service
from cardhockey.submissions.use_cases.uploading import hold_up

_ROW_BYTES = 600  # of memory, roughly


def names(service: Service, ladder: Ladder, viewer: str | None) -> dict[Entrant, Named]:
    entrants = [*ladder.terms.house_bots, *ladder.members]
    cast, staff = (
        Profiles.of(service, map(Place.of, entrants)),
        (ladder.organiser, *ladder.assistants),
    )
    return name_each(cast, entrants, reading.records(service, ladder), viewer, staff)


def summary(each: Summary, now: int) -> Json:
    times = {name: _time(getattr(each, name)) for name in ("created_at", "closes_at", "closed_at")}
    return asdict(each) | times | {"status": status_of(each.closes_at, each.closed_at, now)}


def view(call: Call, ladder: Ladder) -> Rendered:
    """Made once for the staff and once for everyone else. A member's own label is then put in."""
    service, memo, now = call.service, call.site.replies, call.service.now()
    audience = ladder.organiser if ladder.is_staff(call.viewer) else None
    moment = ladder.last.head, reading.ratings_stamp(service, ladder), ladder.status(now)
    key = "ladder", ladder.id, *moment, (era := players.names_stamp(service)), audience
    me = f"player:{call.viewer}"
    has_record = not audience and ladder.enrolled.has(me)

    def size(_: object) -> int:
        return _ROW_BYTES * (len(ladder.members) + 8)

    def named(viewer: str | None) -> Mapping[Entrant, Named]:
        # Play changes the ladder all the time, and seldom its names.
        cast = ladder.id, tuple(ladder.members), era, viewer
        return memo.get(("ladder names", *cast), partial(names, service, ladder, viewer), size)

    def common() -> Json:
        return summary(Summary.of(ladder), now) | {
            "options": ladder.terms.options,
            "move_fuel": ladder.terms.move_fuel,
            "memory_mb": ladder.terms.memory_mb,
            "anchor": ladder.terms.anchor,
            "assistants": [f"player:{player}" for player in ladder.assistants],
            "played": ladder.played,
            "held_up": hold_up(service) if ladder.has_play_left else None,
            "standings": list(_rows(service, ladder, named(audience))),
        }

    def own() -> Rendered:
        body = memo.get(key, common, size)
        if has_record:
            rows = with_own_record(body["standings"], named(ladder.organiser)[me])
            return Rendered.of(body | {"standings": rows})
        return Rendered.of(body)

    return memo.get((*key, has_record and me), own, lambda reply: len(reply.body))


def entries(
    service: Service, ladder: Ladder, viewer: str, members: Sequence[Entrant]
) -> Iterator[shapes.LadderEntry]:
    named, shown = names(service, ladder, viewer), {who: ladder.members[who] for who in members}
    wanted = [v for member in shown.values() for v in (member.current, *member.versions[:1]) if v]
    found = versions(service, ladder, wanted)
    for who, member in shown.items():
        current = found[member.current.submission] if member.current else None
        latest = found[member.versions[0].submission] if member.versions else None
        deadline = _time(ladder.deadline_of(who))
        yield shapes.LadderEntry(*named[who], member.status, deadline, current, latest)


def versions(
    service: Service, ladder: Ladder, some: Sequence[Version]
) -> Mapping[str, shapes.LadderVersion]:
    """By submission. This is for their owners and the staff."""
    placings, playing = reading.placings(service, ladder), set(ladder.playing)
    rejections = hand_ins.problems_of(service, {each.submission: each.verdict for each in some})

    def shown(version: Version) -> shapes.LadderVersion:
        record = ladder.record_of(version.bot)
        return shapes.LadderVersion(
            version.submission,
            version.entry.sha256,
            version.verdict,
            time_to_json(version.entry.at),
            version.bot in playing,
            *interval(placings.get(version.bot)),
            ladder.is_provisional(version.bot),
            record.pairs,
            record.faults.moves,
            record.keeps_faulting,
            rejections.get(version.submission) or record.faults.problem,
        )

    return {each.submission: shown(each) for each in some}


def losses(
    service: Service, ladder: Ladder, found: Iterable[tuple[Version, History]]
) -> Iterator[shapes.LadderLoss]:
    named = names(service, ladder, None)
    owners = {each.bot: who for who, member in ladder.members.items() for each in member.versions}
    for version, history in found:
        match = history.match
        side = match.setup.seats.index(version.bot)
        winner = match.setup.seats[1 - side]
        opponent, goals = (
            named[owners.get(winner, winner)],
            (match.score[side], match.score[1 - side]),
        )
        yield shapes.LadderLoss(
            history.id, version.submission, opponent.entrant, opponent.name, *goals, match.reason
        )


def interval(each: Placing | Rating | None) -> tuple[float | None, float | None, float | None]:
    return (each.rating, each.low, each.high) if each else (None, None, None)


def _rows(
    service: Service, ladder: Ladder, named: Mapping[Entrant, Named]
) -> Iterator[shapes.LadderStanding]:
    for row in standings(ladder, reading.placings(service, ladder)):
        record = ladder.record_of(row.bot)
        yield shapes.LadderStanding(
            *named[row.entrant],
            row.rank,
            row.member_rank,
            row.version.submission if row.version else None,
            *interval(row.placing),
            ladder.is_provisional(row.bot),
            row.level_with_next,
            record.pairs,
            record.keeps_faulting,
        )


def _time(at: int | None) -> str | None:
    return None if at is None else time_to_json(at)

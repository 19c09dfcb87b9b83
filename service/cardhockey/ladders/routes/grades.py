"""The spreadsheet from which a ladder's members are graded."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from cardhockey.bots.house import HOUSE_BOTS
from cardhockey.contests.rules.results import Share, interval
from cardhockey.contests.rules.rosters.platforms import arranged
from cardhockey.engine.forms import time_to_json
from cardhockey.engine.plain import Json
from cardhockey.engine.refusals import Invalid
from cardhockey.ids import Entrant
from cardhockey.ladders.routes.present import names
from cardhockey.ladders.rules.events import Bot
from cardhockey.ladders.rules.standings import standings
from cardhockey.ladders.rules.state import Ladder
from cardhockey.ladders.use_cases import reading
from cardhockey.ladders.use_cases.changes import LADDER
from cardhockey.service import Service
from cardhockey.submissions.use_cases import access

_RESULT = ("rank", "rating", "rating_low", "rating_high")
_ON_THE_LADDER = tuple(f"ladder_{column}" for column in _RESULT)


def meanings(baselines: Iterable[str]) -> dict[tuple[str, ...], str]:
    """The columns in order, in groups, each with what it says. `baselines` are their names."""
    return {
        ("label", "name", "entrant"): (
            "Who it is. `name` and `entrant` are their team's, if they have one."
        ),
        ("status",): "`entered`, `no_entry`, `invited` or `withdrawn`.",
        ("submission", "sha256", "entered_at"): "The current version.",
        ("result_from",): (
            "Where the next four come from: `final` once everything is played, `unfinished_final` "
            "until then, or `ladder` if there is no final. With `deleted_final` they are empty."
        ),
        _RESULT: (
            "The result. Ranks count members alone, and are those of the final's standings, where "
            "equal results share one. A final's ratings are measured from its average."
        ),
        ("final_matches", "final_points", "final_forfeits"): "The record in the final.",
        _ON_THE_LADDER: "The place on the ladder.",
        ("provisional", "pairs", "faults", "faulting"): (
            "The version's play on the ladder. `faults` counts moves."
        ),
        tuple(column for name in baselines for column in _columns_for(name)): (
            "For each baseline, the version's share of the points from 0 to 1, its 95% interval, "
            "and the number of matches. Until the close, they are from its play on the ladder."
        ),
        ("same_play_as",): (
            "Once everything is played, the labels of the entries that made the same moves "
            "throughout, and any house bot that would have. A member with no label is named."
        ),
        ("real_name",): "The student's own name, if the roster gave it.",
        ("team",): "The team's label. This column is there only if there are teams.",
    }


def table(
    service: Service, ladder: Ladder, chosen: Sequence[str] | None = None
) -> tuple[list[str], list[list[Any]]]:
    """The header, and a row for each student. Those of a team have the same results."""
    own, teams = LADDER.membership(service, ladder), ladder.enrolled.teams
    ours = [column for group in meanings(_headings(service, ladder).values()) for column in group]
    ours = [column for column in ours if teams or column != "team"]
    for column in chosen or ():
        if column not in ours:
            raise Invalid("columns", f"{column[:40]!r} is none of {', '.join(ours)}")
    rows, holders = [], {each.entrant for each in own.students()}
    for member, cells in _members(service, ladder):
        is_alone = not (own.record_of(member).is_team or member in teams)
        for student in [member] if is_alone else ladder.enrolled.students_of(member):
            record, team = own.record_of(student), own.team_label_of(student)
            who = {"label": record.label, "real_name": record.real_name or None, "team": team}
            # A label may have had several accounts, and a platform knows only the labelled.
            if student in holders or not (record.label or chosen):
                rows.append((record.cells, cells | who))
    first, rest = arranged(sent for sent, _ in rows)
    if chosen:
        if not all(dict(sent).keys() & first for sent, _ in rows):  # or a row would be nobody's
            first += rest if rest and all(sent for sent, _ in rows) else [*rest, "label"]
        rest, ours = [], list(dict.fromkeys(chosen))
    first, rest = ([each for each in part if each not in ours] for part in (first, rest))
    header = [*first, *ours, *rest]
    return header, [
        list(map((cells | {k: v for k, v in sent if k not in ours}).get, header))
        for sent, cells in rows
    ]


def _members(service: Service, ladder: Ladder) -> Iterator[tuple[Entrant, Json]]:
    """Every member, in the order of joining. Ranks count members alone."""
    named = names(service, ladder, ladder.organiser).of
    results, headings = _results(service, ladder), _headings(service, ladder)
    scores = reading.baseline_scores(service, ladder)
    twins = {who: each for each in reading.same_play(service, ladder) for who in each.entrants}
    for who, member in ladder.members.items():
        cells: Json = named[who]._asdict() | {"status": member.status} | results.get(who, {})
        if version := member.current:
            record = ladder.record_of(version.bot)
            cells |= {
                "submission": version.submission,
                "sha256": version.entry.sha256,
                "entered_at": time_to_json(version.entry.at),
                "provisional": ladder.is_provisional(version.bot),
                "pairs": record.pairs,
                "faults": record.faults.moves,
                "faulting": record.keeps_faulting,
            }
            for bot, name in headings.items():
                cells |= zip(_columns_for(name), scores.get((who, bot), Share()), strict=True)
            if same := twins.get(who):
                others = [named[it].label or named[it].name for it in same.entrants if it != who]
                cells["same_play_as"] = "; ".join([*same.house_bots, *sorted(others)])
        elif member.status == "entered":
            cells["status"] = "no_entry"
        yield who, cells


def _results(service: Service, ladder: Ladder) -> dict[str, Json]:
    """The result is the final's if there is one, and otherwise the ladder's."""
    results: dict[str, Json] = {}
    table = standings(ladder, reading.placings(service, ladder))
    for row in (each for each in table if each.version):
        figures = (row.member_rank, *interval(row.placing)) * 2
        cells = zip((*_RESULT, *_ON_THE_LADDER), figures, strict=True)
        results[row.entrant] = {"result_from": "ladder", **dict(cells)}
    status, finalists = reading.final_results(service, ladder) or ("", {})
    if status == "deleted":
        lost = {"result_from": "deleted_final", **dict.fromkeys(_RESULT)}
        return {who: cells | lost for who, cells in results.items()}
    is_graded = status == "finished" and reading.is_graded(service, ladder)
    for who, (rank, _, record, rating) in finalists.items():
        results[who] = results.get(who, {}) | {
            "result_from": "final" if is_graded else "unfinished_final",
            **dict(zip(_RESULT, (rank, *interval(rating)), strict=True)),
            "final_matches": record.tally.matches,
            "final_points": record.points,
            "final_forfeits": record.tally.forfeits,
        }
    return results


def _headings(service: Service, ladder: Ladder) -> dict[Bot, str]:
    """A name for each baseline that is safe in a heading, and makes no column of another's."""
    called, headings = access.names(service, ladder.baselines), dict[Bot, str]()
    taken = {column for house_bot in HOUSE_BOTS for column in _columns_for(house_bot)}
    for bot in ladder.baselines:
        name = own_id = bot.removeprefix("bot:")
        if own_id not in HOUSE_BOTS:
            name = "_".join(re.findall(r"[^\W_]+", called.get(own_id, "").casefold()))
            if not name or not taken.isdisjoint(_columns_for(name)):
                name = own_id.replace(".", "_")
        taken.update(_columns_for(name))
        headings[bot] = name
    return headings


def _columns_for(name: str) -> list[str]:
    return [f"score_vs_{name}{part}" for part in ("", "_low", "_high", "_matches")]

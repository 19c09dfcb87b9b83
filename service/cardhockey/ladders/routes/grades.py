"""The spreadsheet from which a ladder's members are graded."""

from collections.abc import Iterable, Iterator
from typing import Any

from cardhockey.contests.rules.results import interval
from cardhockey.engine.forms import time_to_json
from cardhockey.engine.plain import Json
from cardhockey.ladders.routes.present import names
from cardhockey.ladders.rules.standings import score_against, standings
from cardhockey.ladders.rules.state import Ladder
from cardhockey.ladders.use_cases import reading
from cardhockey.service import Service

_RESULT = ("rank", "rating", "rating_low", "rating_high")
_ON_THE_LADDER = tuple(f"ladder_{column}" for column in _RESULT)


def meanings(house_bots: Iterable[str]) -> dict[tuple[str, ...], str]:
    """The columns in order, in groups, each with what it says."""
    return {
        ("label", "name", "entrant"): "Who it is.",
        ("status",): "`entered`, `no_entry`, `invited` or `withdrawn`.",
        ("submission", "sha256", "entered_at"): "The current version.",
        ("result_from",): (
            "Where the next four come from: `final`, `unfinished_final`, or `ladder` if there is "
            "no final. With `deleted_final` they are empty."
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
        tuple(map(_column_for, house_bots)): (
            "The version's share of the points against each house bot, from 0 to 1."
        ),
        ("real_name",): "The student's own name, if the roster gave it.",
    }


def header(ladder: Ladder) -> list[str]:
    return [column for group in meanings(ladder.terms.house_bots) for column in group]


def rows(service: Service, ladder: Ladder) -> Iterator[list[Any]]:
    """Every member, in the order of joining. Ranks count members alone."""
    named, columns = names(service, ladder, ladder.organiser).of, header(ladder)
    results = _results(service, ladder)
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
            for bot in ladder.terms.house_bots:
                cells[_column_for(bot)] = score_against(ladder, version.bot, bot)
        elif member.status == "entered":
            cells["status"] = "no_entry"
        yield [cells.get(column) for column in columns]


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
    for who, (rank, _, record, rating) in finalists.items():
        results[who] = results.get(who, {}) | {
            "result_from": "final" if status == "finished" else "unfinished_final",
            **dict(zip(_RESULT, (rank, *interval(rating)), strict=True)),
            "final_matches": record.tally.matches,
            "final_points": record.points,
            "final_forfeits": record.tally.forfeits,
        }
    return results


def _column_for(house_bot: str) -> str:
    return f"score_vs_{house_bot.removeprefix('bot:')}"

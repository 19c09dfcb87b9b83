"""A duel's result, for a person and for a program."""

from textwrap import indent

from cardhockey.engine.plain import Json
from cardhockey.kit.duel import Duel
from cardhockey.kit.tally import Estimate, MoveStats, Tally
from cardhockey.tournaments.rules.terms import FAULT_LIMIT


def to_json(duel: Duel, tally: Tally, seconds: float) -> Json:
    return {
        "ruleset": duel.ruleset,
        "options": dict(duel.options),
        "seed": duel.seed,
        "partner": duel.partner and duel.partner.label,
        "matches": tally.matches,
        "wins": tally.outcomes[1],
        "draws": tally.outcomes[0.5],
        "losses": tally.outcomes[0],
        "score": tally.score._asdict(),
        "goal_difference": tally.goal_difference._asdict(),
        "seconds": round(seconds, 3),
        "bots": [
            {
                "bot": source.label,
                "moves": stats.moves,
                "mean_ms": round(_mean_ms(stats), 3),
                "slowest_ms": round(1000 * stats.slowest, 3),
                "faults": dict(stats.faults),
                "forfeits": stats.forfeits,
                "first_fault": stats.first_fault,
                "sandbox": stats.usage.to_json() if stats.usage.moves else None,
            }
            for source, stats in zip((duel.first, duel.second), tally.stats, strict=True)
        ],
    }


def to_text(duel: Duel, tally: Tally, seconds: float) -> str:
    first, second = labels = duel.first.label, duel.second.label
    game = " with ".join([duel.ruleset, *duel.options])
    partner = f", each partnered by {duel.partner.label}" if duel.partner else ""
    won, drawn, lost = (tally.outcomes[points] for points in (1, 0.5, 0))
    lines = [
        f"{first} against {second}{partner}",
        f"{tally.matches:,} matches of {game} in {seconds:.1f} s, seed {duel.seed}",
        "",
        f"  won, drawn, lost  {won:,}, {drawn:,}, {lost:,}",
        f"  score             {_with_interval(tally.score, '.1%')}",
        f"  goals a match     {_with_interval(tally.goal_difference, '+.2f')}",
        "",
        _verdict(tally.score, first, second),
    ]
    for label, stats in zip(labels, tally.stats, strict=True):
        slowest = 1000 * stats.slowest
        lines.append(f"{label} took {_mean_ms(stats):.2f} ms a move, {slowest:.1f} ms at most.")
        if stats.usage.moves:
            lines.append(f"{label} used {stats.usage.describe(duel.budget)}.")
    for label, stats in zip(labels, tally.stats, strict=True):
        if stats.first_fault:
            counts = ", ".join(f"{reason}: {count:,}" for reason, count in stats.faults.items())
            lines.append(f"\nRandom moves stood in for {label}'s faults ({counts}). The first:")
            lines.append(indent(stats.first_fault, "  "))
        if stats.forfeits:
            lines.append(
                f"\n{label} forfeited {stats.forfeits:,} of the matches, as on a ladder,"
                f" for making {FAULT_LIMIT} faults in one."
            )
    return "\n".join(lines)


def _mean_ms(stats: MoveStats) -> float:
    return 1000 * stats.seconds / stats.moves


def _with_interval(estimate: Estimate, form: str) -> str:
    mean, low, high = estimate
    interval = "" if low is None else f"  (95% interval {low:{form}} to {high:{form}})"
    return f"{mean:{form}}{interval}"


def _verdict(score: Estimate, first: str, second: str) -> str:
    _, low, high = score
    if low is None or high is None or low <= 0.5 <= high:
        return "These matches do not show which is stronger."
    return f"{first if low > 0.5 else second} is stronger."

"""A duel's result, for a person and for a program."""

from textwrap import indent

from cardhockey.engine.plain import Json
from cardhockey.kit.duel import Duel
from cardhockey.kit.tally import Conduct, Estimate, Tally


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
                "bot": contender.label,
                "moves": conduct.moves,
                "mean_ms": round(_mean_ms(conduct), 3),
                "slowest_ms": round(1000 * conduct.slowest, 3),
                "faults": dict(conduct.faults),
                "first_fault": conduct.first_fault,
            }
            for contender, conduct in zip((duel.first, duel.second), tally.conduct, strict=True)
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
    for label, conduct in zip(labels, tally.conduct, strict=True):
        slowest = 1000 * conduct.slowest
        lines.append(f"{label} took {_mean_ms(conduct):.2f} ms a move, {slowest:.1f} ms at most.")
    for label, conduct in zip(labels, tally.conduct, strict=True):
        if conduct.first_fault:
            counts = ", ".join(f"{reason}: {count:,}" for reason, count in conduct.faults.items())
            lines.append(f"\nRandom moves stood in for {label}'s faults ({counts}). The first:")
            lines.append(indent(conduct.first_fault, "  "))
    return "\n".join(lines)


def _mean_ms(conduct: Conduct) -> float:
    return 1000 * conduct.seconds / conduct.moves


def _with_interval(estimate: Estimate, form: str) -> str:
    mean, low, high = estimate
    interval = "" if low is None else f"  (95% interval {low:{form}} to {high:{form}})"
    return f"{mean:{form}}{interval}"


def _verdict(score: Estimate, first: str, second: str) -> str:
    _, low, high = score
    if low is None or high is None or low <= 0.5 <= high:
        return "These matches do not show which is stronger."
    return f"{first if low > 0.5 else second} is stronger."

"""A seat's view as text, for the author of a bot that went wrong there."""

from textwrap import fill

from cardhockey.engine import Move, View, move_to_json, team_of


def describe_position(view: View) -> str:
    game = " with ".join([view.ruleset, *(name for name, on in view.options.items() if on)])
    board = ", ".join(f"{name}={value!r}" for name, value in view.board._asdict().items())
    lines = {
        "position": f"{game}, period {view.period}, seat {view.seat} ({team_of(view.seat)}),"
        f" score {view.score.home}-{view.score.away}",
        "hand": " ".join(view.hand),
        "played": " ".join(view.played),
        "board": board,
        "legal": ", ".join(map(_describe_move, view.legal_moves)),
    }
    return "\n".join(
        fill(text or "(none)", 96, initial_indent=f"{name:10}", subsequent_indent=" " * 10)
        for name, text in lines.items()
    )


def _describe_move(move: Move) -> str:
    return " ".join(str(value) for name, value in move_to_json(move).items() if name != "seat")

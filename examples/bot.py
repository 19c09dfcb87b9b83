"""Play the house in any number of matches at once, over one connection.

    python examples/bot.py [URL] [classic|pub] [MATCHES]

If the server is killed and started again, the socket reconnects and no move is lost or made twice.
"""

import sys

from cardhockey.client import ApiError, Client, Notice, Turn
from cardhockey.engine import Move, Play, View

DEFAULTS = ["http://127.0.0.1:8000", "classic", "1"]
url, ruleset, count = sys.argv[1:] + DEFAULTS[len(sys.argv) - 1 :]


def choose(view: View) -> Move:
    """Match the last card's rank if we can."""
    rank = view.board.match_rank
    matching = (m for m in view.legal_moves if isinstance(m, Play) and m.card[0] == rank)
    return next(matching, view.legal_moves[0])


with Client(url, patience=300) as client:
    client.register("Python example", bot=True)
    with client.socket() as socket:
        playing = {client.matches.create(ruleset=ruleset).id for _ in range(int(count))}
        while playing:
            match socket.receive():
                case Turn(match):
                    try:
                        socket.move(match, choose(match.view))
                    except ApiError as error:
                        if error.status != 409:  # which only means that the match has moved on
                            raise
                case Notice(kind="match_ended", match_id=str(match_id)):
                    playing.remove(match_id)
                    score = client.matches.get(match_id).score
                    print(f"Final score: {score.home}-{score.away}", flush=True)

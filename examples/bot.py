"""Play one match against the house: python examples/bot.py [URL] [classic|pub]"""

import sys

from cardhockey.client import ApiError, Client
from cardhockey.engine import Play

with Client(*sys.argv[1:2]) as client:
    client.register("Python example", bot=True)
    match = client.matches.create(ruleset=sys.argv[2] if sys.argv[2:] else "classic")
    while not client.matches.get(match.id).over:
        for turn in client.turns(wait=1):
            moves, rank = turn.view.legal_moves, turn.view.board.match_rank
            matching = [move for move in moves if isinstance(move, Play) and move.card[0] == rank]
            try:
                client.move(turn, (matching or moves)[0])
            except ApiError as error:
                if error.status != 409:  # which only means that the match has moved on
                    raise
    score = client.matches.get(match.id).score
    print(f"Final score: {score.home}-{score.away}")

"""Tournaments through the API, in the test's own process."""

import csv
import io
import json

SIMPLE = ["bot:counter", "bot:greedy", "bot:random"]


def organise(user, entrants=SIMPLE, **terms):
    """Create a tournament, and return its path."""
    named = [each if isinstance(each, str) else f"player:{each.id}" for each in entrants]
    terms = {"entrants": named, "matches_per_pairing": 2, **terms}
    return f"/v1/tournaments/{user.post('/v1/tournaments', terms, expect=201)['id']}"


def start_with(organiser, entrants, **terms):
    cup = organise(organiser, entrants, **terms)
    for entrant in entrants:
        if not isinstance(entrant, str):
            entrant.post(f"{cup}/join")
    organiser.post(f"{cup}/start")
    organiser.rig.work()
    return cup


def matches_of(user, cup, **query):
    return user.get(f"{cup}/matches", query_string={"limit": 200, **query})["items"]


def row_of(user, cup, entrant):
    named = entrant if isinstance(entrant, str) else f"player:{entrant.id}"
    return next(row for row in user.get(cup)["standings"] if row["entrant"] == named)


def resign_all(player):
    """Give up every match that the player is in now. Returns how many."""
    playing = player.get("/v1/me/matches?status=playing")["items"]
    for match in playing:
        player.resign(f"/v1/matches/{match['id']}")
    player.rig.work()
    return len(playing)


def lines_of(text):
    return [json.loads(line) for line in text.splitlines()]


def rows_of(text):
    return list(csv.DictReader(io.StringIO(text.removeprefix("\ufeff"))))


def moves_of(lines):
    """Each exported match's events, less their times and the tournament's id."""
    return [
        [{**event, "at": None, "tournament": None} for event in line["events"]]
        for line in lines
        if "events" in line
    ]

"""Uploading bots through the rig."""

from urllib.parse import urlencode

from tests.runners.uploads import bot

PLAIN = bot()
CHATTY = bot("print('hand', *view.hand)")
# Each move depends on all that the instance has seen.
REMEMBERING = bot("""
    self.seen = getattr(self, "seen", 0) * 7 + view.version
    return view.legal_moves[self.seen % len(view.legal_moves)]
""")


def upload(user, file=PLAIN, expect=201, **query):
    return user.post(f"/v1/me/submissions?{urlencode(query)}", file, expect=expect)


def checked(user, file=PLAIN, **query):
    """The submission, once it has its verdict. It is for the classic game unless one is named."""
    query = {name: value for name, value in ({"ruleset": "classic"} | query).items() if value}
    path = path_of(upload(user, file, **query))
    user.rig.work()
    return user.get(path)


def path_of(submission):
    return f"/v1/submissions/{submission['id']}"


def cup(organiser, *entrants, **terms):
    terms = {"entrants": entrants, "matches_per_pairing": 2, **terms}
    return f"/v1/tournaments/{organiser.post('/v1/tournaments', terms, expect=201)['id']}"


def matches_of(user, tournament):
    return [f"/v1/matches/{each['id']}" for each in user.get(f"{tournament}/matches")["items"]]


def moves_in(user, match):
    played = user.events(match, "card_played")
    return [(each["seat"], each["card"], each["substitute"]) for each in played]

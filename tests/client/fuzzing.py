"""Schemathesis hooks: a token that stays valid, ids that exist, and the refusals that are right.

Without the first two, nearly every generated request would stop at a 401 or a 404.
"""

import json
import os
import re
from functools import cache
from itertools import count

import schemathesis
from schemathesis.core.failures import AcceptedNegativeData
from schemathesis.openapi.checks import RejectedPositiveData

from cardhockey.client import ApiError, Client
from cardhockey.submissions.rules.archives import zip_of
from tests.client.playing import ALL_MINE, play_to_the_end
from tests.submissions.handing import PLAIN

URL = os.environ["FUZZED_URL"]
ID = re.compile("[a-z0-9]{20}")
FILES = ("text/csv", "application/octet-stream")
# These can end the account that they are sent with, so they get one of their own.
ON_A_SPARE_ACCOUNT = {"delete_me", "create_token", "list_tokens", "revoke_token"}

# Valid by the schema, and yet rightly refused, by a rule that JSON Schema has no way to state.
# Each is a pattern for `CODE FIELD: MESSAGE`, or for `CODE: DETAIL` where no field is named.
BEYOND_THE_SCHEMA = re.compile(
    "|".join(
        [
            # It depends on the match.
            "(card_not_in_hand|card_not_on_ice|size_not_allowed|move_not_in_ruleset):",
            "invalid at: give a version from",
            "invalid seat: say which of your seats",
            "invalid bot: only a seat's owner",
            # It depends on what the server has, or on the time.
            "idempotency_key_reused:",
            r"invalid \S+: no (bot has that name|player has that id)",
            "invalid submission: no submission has that id",
            "invalid partner: choose one of",
            "invalid columns: .* is none of",
            "invalid (starts_at|closes_at|until|expires_at): that time has passed",
            "invalid until: give a time after",
            r"invalid (entrants|max_entrants|matches_per_pairing|rounds): .*(entrants|the limit)",
            # It depends on another field.
            r"invalid \w+: the two sides must be different countries",
            r"invalid options\.\w+: the \w+ rules have no such option",
            r"invalid \w+: this is for the \w+ format",
            r"invalid sprt\.elo1: this must be greater than elo0",
            "invalid result: give an entrant too",
            "invalid handle: give a handle and a password",
            "invalid password: (give one|it must be)",
            r"invalid entrants: \S+ is named \d+ times",
            # A name is measured once it is trimmed, and a cursor's form is not for clients to know.
            r"invalid (name|device): give 1 to \d+ characters",
            "invalid cursor:",
            # It is a query with rules of its own.
            "invalid request:",
            # OpenAPI cannot describe a WebSocket's handshake.
            "upgrade_required:",
            # The body is a file with rules of its own.
            "unsound_replay:",
            "invalid body: (The file is (empty|not text)|this is not a zip|files are matched)",
            "invalid accounts_from:",
            "invalid (roster|label|name): (no column|there is no row|line )",
            "unreadable: (The roster is empty|Line |A quotation mark|This is not \\S+ text)",
            "unreadable: Only a part of this is",
        ]
    )
)


def account():
    client = Client(URL, timeout=120)
    client.register("Fuzzer")
    return client


main, other, spare = account(), account(), account()


def living_spare():
    try:
        spare.me()
    except ApiError:
        spare.token = None
        spare.register("Spare")
    return spare


def spare_token_id(turn, operation):
    return living_spare().request("POST", "/v1/me/tokens", json={"name": "Spare"})["id"]


@schemathesis.auth(refresh_interval=None)
class Token:
    def get(self, case, context):
        return (living_spare() if name_of(case) in ON_A_SPARE_ACCOUNT else main).token

    def set(self, case, token, context):
        case.headers["Authorization"] = f"Bearer {token}"


def name_of(case):
    return case.operation.definition.raw["operationId"]


@cache
def finished_match():
    return play_to_the_end(main, main.matches.create(ruleset="pub")).id


@cache
def finished_tournament():
    made = main.tournaments.create(entrants=["bot:random", "bot:greedy"], matches_per_pairing=2)
    list(main.tournaments.follow(made.id))
    return made.id


@cache
def match_in(stage, operation):
    if stage == 0:
        return finished_match()
    if operation == "decline_invitation":
        return other.matches.create(seats=["me", f"player:{main.me().id}", "open", "open"]).id
    waiting = ["me", f"player:{other.me().id}", "open", "open"]
    terms = [{"seats": waiting}, {"seats": ALL_MINE}, {"seats": ALL_MINE, "ruleset": "pub"}]
    return main.matches.create(**terms[stage - 1]).id


@cache
def tournament_in(stage, operation):
    if stage == 0 and operation != "delete_tournament":
        return finished_tournament()
    terms = {"entrants": ["me", "bot:greedy"], "registration": "open", "turn_seconds": 3600}
    made = main.tournaments.create(**terms, matches_per_pairing=2)
    if operation == "upload_folder":
        main.tournaments.roster(made.id, "id\ns1001\n")
    return (main.tournaments.start(made.id) if stage == 2 else made).id


@cache
def ladder_for(operation):
    made = main.ladders.create(registration="open", house_bots=[])
    return main.ladders.join(made.id).id


def submission_for(turn, operation):
    """A zip with nothing in it, which is quick to reject. Its comment makes each one new."""
    comment = f"{operation} {turn}".encode()
    file = b"PK\5\6" + bytes(16) + len(comment).to_bytes(2, "little") + comment
    return main.submissions.upload(file).id


REAL = {
    "submission_id": submission_for,
    "match_id": lambda turn, operation: match_in(turn % 4, operation),
    "tournament_id": lambda turn, operation: tournament_in(turn % 3, operation),
    "ladder_id": lambda turn, operation: ladder_for(operation),
    "player_id": lambda turn, operation: main.me().id,
    "token_id": spare_token_id,
    "entrant": lambda turn, operation: ("me", "bot:greedy")[turn % 2],
}
turns = cache(lambda operation: count())


@schemathesis.hook
def before_call(context, case, kwargs):
    """Point four in five made-up ids at something real, in each stage of its life by turns."""
    operation = name_of(case)
    turn = next(turns(operation))
    # In a stateful scenario, an id from an earlier reply is the point.
    in_scenario = case.meta is not None and case.meta.phase.name == "stateful"
    for name, value in (case.path_parameters or {}).items():
        if name in REAL and turn % 5 != 4 and not (in_scenario and ID.fullmatch(str(value))):
            case.path_parameters[name] = REAL[name](turn, operation)
    if turn % 5 != 4 and case.meta is not None and case.meta.generation.mode.is_positive:
        if operation in ("hand_in", "enter_ladder"):
            case.body = {"submission": main.submissions.upload(PLAIN, ruleset="classic").id}
        elif operation == "upload_folder":
            case.body = zip_of([("s1001.py", PLAIN)])
    # Generated keys repeat all the time, and a request with a used key gets no further.
    key = (case.headers or {}).get("Idempotency-Key")
    if turn % 5 != 4 and isinstance(key, str) and re.fullmatch(r"[!#-~]{1,200}", key):
        case.headers["Idempotency-Key"] = f"{key}-{operation}-{turn}"


@schemathesis.hook
def after_call(context, case, response):
    with open(os.environ["FUZZED_STATUSES"], "a") as statuses:  # noqa: PTH123
        print(name_of(case), response.status_code, file=statuses)


@schemathesis.hook
def filter_failure(context, failure, case, response):
    if isinstance(failure, AcceptedNegativeData) and case.media_type in FILES:
        # A body of the wrong type, such as null, is sent as text, and is then a file of one line.
        return isinstance(case.body, str | bytes)
    if not (isinstance(failure, RejectedPositiveData) and response.status_code in (400, 422, 426)):
        return True
    problem = json.loads(response.content)
    reasons = [
        f"{problem['code']} {field}: {message}"
        for field, messages in problem.get("errors", {}).items()
        for message in messages
    ]
    return not all(map(BEYOND_THE_SCHEMA.match, reasons or ["{code}: {detail}".format(**problem)]))

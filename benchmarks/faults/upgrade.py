"""A store as the first release left it, so that the run begins with a migration."""

from hashlib import sha256
from pathlib import Path

import orjson

from cardhockey.client import Client
from cardhockey.engine import Replay, replay_to_json
from tests.compatibility.history import FIRST_RELEASE, export, importing_from
from tests.processes import serve


def fill(folder, service, ledger, matches):
    """Have the first release play a tournament in the service's store, and note its matches."""
    export(FIRST_RELEASE, source := Path(folder, "first-release"))
    flags = (f"--redis-url={service.config.redis_url}", "--background-workers=2")
    with serve(folder, *flags, env=importing_from(source)) as old, Client(old.url) as client:
        client.register("Early Bird")
        # Plain requests, because today's client reads fields that the first release lacks.
        terms = {"entrants": ["bot:greedy", "bot:random"], "matches_per_pairing": matches}
        cup = client.request("POST", "/v1/tournaments", json=terms)["id"]
        old.wait_for(
            lambda: client.request("GET", f"/v1/tournaments/{cup}")["status"] == "finished",
            "the tournament",
        )
    ledger.tournaments[cup] = matches
    for match in service.matches.streams.ids():
        ledger.migrated[match] = digest_of(service.matches.load(match, keep=False))


def digest_of(history):
    replay = replay_to_json(Replay(tuple(history.entries())))
    return sha256(orjson.dumps(replay, option=orjson.OPT_SORT_KEYS)).hexdigest()


def unpacked(service, matches):
    """Those of the matches that are still streams."""
    pipeline = service.db.redis.pipeline(transaction=False)
    for match in matches:
        pipeline.type(service.matches.streams.key(match))
    kinds = pipeline.execute()
    return [match for match, kind in zip(matches, kinds, strict=True) if kind == b"stream"]

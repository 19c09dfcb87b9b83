"""Holds the store against what the clients were told. Each finding is a sentence."""

from collections import Counter, defaultdict

from cardhockey.app import upkeep
from cardhockey.engine import Refusal, Replay, replay_to_json, verify
from cardhockey.store import snapshots


def check(service, ledger):
    """Call it when the service is at rest. It rebuilds the projections."""
    findings = list(ledger.failures)
    told = defaultdict(list)
    for move in ledger.moves:
        told[move.match].append(move.events)
    stored = service.matches.streams.ids()
    findings += [f"Match {match} is lost." for match in ledger.matches.keys() - stored]
    sound, in_tournaments = True, Counter()
    for match in stored:
        try:
            history = service.matches.load(match, keep=False)
        except Exception as error:
            findings.append(f"Match {match} does not fold: {error!r}")
            sound = False
            continue
        findings += _check_match(history)
        if match in ledger.matches:
            findings += _check_moves(history, ledger.matches[match], told[match])
        elif tournament := history.match.setup.tournament:
            in_tournaments[tournament] += 1
        else:
            findings.append(f"Match {match} was never acknowledged: a request made two.")
    for tournament in in_tournaments.keys() | ledger.tournaments.keys():
        kept, played = in_tournaments[tournament], ledger.tournaments.get(tournament, 0)
        if kept != played:
            findings.append(f"Tournament {tournament} reported {played} matches, and has {kept}.")
    return findings + (_check_projections(service) if sound else [])


def _check_match(history):
    if history.match.status != "finished":
        yield f"Match {history.id} is stuck at version {history.version}."
        return
    try:
        verify(Replay(tuple(history.entries())))
    except Refusal as refusal:
        yield f"Match {history.id} does not verify: {refusal}"


def _check_moves(history, seats, answers):
    events = replay_to_json(Replay(tuple(history.entries())))["events"]
    stored = {event["version"]: event for event in events}
    for answer in answers:
        if not all(_shows(seen, stored.get(seen["version"])) for seen in answer):
            yield f"Match {history.id} lost the move acknowledged at {answer[0]['version']}."
    # A client sends a move until it is answered, so every move of its seats was acknowledged.
    acknowledged = Counter(answer[-1]["version"] for answer in answers)
    for commit in history.commits:
        times = acknowledged[commit.version]
        if commit.actor in map(str, seats) and times != 1:
            yield f"Match {history.id} has a move at {commit.version} acknowledged {times} times."


def _shows(seen, stored):
    """Whether an event that a player was shown is this one, less what is hidden from them."""
    if isinstance(seen, dict) and isinstance(stored, dict):
        return all(_shows(value, stored.get(name)) for name, value in seen.items())
    if isinstance(seen, list) and isinstance(stored, list) and len(seen) == len(stored):
        return all(map(_shows, seen, stored))
    return seen is None or seen == stored


def _check_projections(service):
    before = projections(service)
    upkeep.rebuild(service)
    after = projections(service)
    differing = [key for key in before.keys() | after.keys() if before.get(key) != after.get(key)]
    return [f"The projection {key.decode()} differs from its rebuild." for key in differing]


def projections(service):
    db, found = service.db, defaultdict(set)
    keys = {db.key("index", name).encode() for name in db.scan("index")}
    for piece in snapshots.dump(db.redis, keys):
        found[piece.key].update(piece.items)
    return dict(found)


def plant_loss(service, ledger):
    """Take an acknowledged move out of its stream, as a Redis that lost a write would."""
    move = ledger.moves[len(ledger.moves) // 2]
    matches, lost = service.matches, move.events[-1]["version"]
    commits, key = list(matches.commits(move.match)), matches.streams.key(move.match)
    service.db.call("DEL", key)  # the match may be packed, so it is written again as a stream
    for version, at, command, actor, events in commits:
        if version != lost:
            fields = ("c", command, "a", actor, "e", matches.encode(events))
            service.db.call("XADD", key, f"{version}-{at}", *fields)

"""Holds the store against what the clients were told. Each finding is a sentence."""

from collections import Counter, defaultdict

from benchmarks.faults.upgrade import digest_of, unpacked
from cardhockey.engine import Refusal, Replay, replay_to_json, verify
from cardhockey.ladders.jobs.playing import PLANNED_AT_ONCE
from cardhockey.operations import rebuilding
from cardhockey.store import backup_files

MADE_BY_WORKERS = ("digests:", "ladders:ratings:", "sheets")  # so a rebuild does not repeat them


def check(service, ledger):
    """Call it when the service is at rest. It rebuilds the projections."""
    findings = list(ledger.failures)
    told = defaultdict(list)
    for move in ledger.moves:
        told[move.match].append(move.events)
    stored = service.matches.streams.ids()
    kept, allowed = _matches_of_ladders(service, ledger)
    owed = ledger.matches.keys() | ledger.migrated.keys() | kept
    findings += [f"Match {match} is lost." for match in owed - stored]
    ended = []
    sound, in_tournaments = True, Counter()
    for match in stored:
        try:
            history = service.matches.load(match, keep=False)
        except Exception as error:
            findings.append(f"Match {match} does not fold: {error!r}")
            sound = False
            continue
        findings += _check_match(history)
        ended += [match] if history.match.over else []
        if match in ledger.migrated and digest_of(history) != ledger.migrated[match]:
            findings.append(f"Match {match} was changed by the migration.")
        if match in ledger.heard and not _shows(ledger.heard[match], _events_of(history)):
            findings.append(f"Match {match} did not come over the socket whole and once.")
        if match in ledger.matches:
            findings += _check_moves(history, ledger.matches[match], told[match])
        elif tournament := history.match.setup.tournament:
            in_tournaments[tournament] += 1
        elif match not in allowed:
            findings.append(f"Match {match} was never acknowledged: a request made two.")
    for tournament in in_tournaments.keys() | ledger.tournaments.keys():
        has, played = in_tournaments[tournament], ledger.tournaments.get(tournament, 0)
        if has != played:
            findings.append(f"Tournament {tournament} reported {played} matches, and has {has}.")
    findings += [f"Match {match} is over but not packed." for match in unpacked(service, ended)]
    findings += [*_check_uploads(service, ledger), *_check_ladders(service, ledger)]
    findings += [finding for feed in ledger.feeds.values() for finding in _check_feed(feed)]
    return findings + (_check_projections(service) if sound else [])


def _check_match(history):
    if history.match.status != "finished":
        yield f"Match {history.id} is stuck at version {history.version}."
        return
    try:
        verify(Replay(tuple(history.entries())))
    except Refusal as refusal:
        yield f"Match {history.id} does not verify: {refusal}"


def _events_of(history):
    return replay_to_json(Replay(tuple(history.entries())))["events"]


def _check_moves(history, seats, answers):
    stored = {event["version"]: event for event in _events_of(history)}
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


def _check_feed(feed):
    told = Counter((notice["kind"], value) for notice in feed.read for value in notice.values())
    for kind, subject in feed.expected:
        if told[kind, subject] != 1:
            yield f"The notice {kind} of {subject} came {told[kind, subject]} times."
    if len({notice["cursor"] for notice in feed.read}) < len(feed.read):
        yield "A feed gave one cursor twice."


def _check_uploads(service, ledger):
    for upload in service.submissions.streams.ids() | ledger.uploads.keys():
        stored = service.submissions.load(upload, keep=False)
        if not stored or service.submissions.file(upload) != ledger.uploads.get(upload):
            yield f"Submission {upload} is not stored as it was acknowledged."
        elif stored.status != "accepted":
            yield f"Submission {upload} is {stored.status}, although it is sound."


def _check_ladders(service, ledger):
    for id_ in service.ladders.streams.ids() | ledger.ladders.keys():
        ladder = service.ladders.load(id_, keep=False)
        if not ladder or id_ not in ledger.ladders:
            yield f"Ladder {id_} is lost, or was never acknowledged."
            continue
        entered = [each.submission for one in ladder.members.values() for each in one.versions]
        if sorted(entered) != sorted(ledger.ladders[id_]):
            yield f"Ladder {id_} has other entries than were acknowledged."
        if ladder.final not in ledger.tournaments:
            yield f"Ladder {id_} has no final that was seen to finish."


def _matches_of_ladders(service, ledger):
    """The ids of the matches that ladders say they keep, and of all that they may keep."""
    kept, allowed = set(), set()
    for ladder in filter(None, map(service.ladders.load, ledger.ladders)):
        kept.update(map(ladder.match_id, ladder.finished))
        allowed.update(map(ladder.match_id, range(1, ladder.numbered + 2 * PLANNED_AT_ONCE + 1)))
    return kept, allowed


def _check_projections(service):
    before = projections(service)
    rebuilding.rebuild(service)
    after = projections(service)
    differing = [key for key in before.keys() | after.keys() if before.get(key) != after.get(key)]
    return [f"The projection {key.decode()} differs from its rebuild." for key in differing]


def projections(service):
    db, found = service.db, defaultdict(set)
    names = (name for name in db.scan("index") if not name.startswith(MADE_BY_WORKERS))
    keys = {db.key("index", name).encode() for name in names}
    for piece in backup_files.dump(db.redis, keys):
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

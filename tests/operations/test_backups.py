"""Backups in the test's own process, on both fakeredis and Redis."""

from itertools import islice

import pytest

from benchmarks.faults.checker import projections
from cardhockey.ids import new_id
from cardhockey.operations.backups import StoreNotEmpty, back_up, restore
from cardhockey.operations.retention import retire_old_matches
from cardhockey.store import backup_files
from cardhockey.store.backup_files import BackupFileError, Piece
from cardhockey.store.backups import Superseded
from tests.rig import ME, User


@pytest.fixture
def file(tmp_path):
    return tmp_path / "backup.ndjson.gz"


@pytest.fixture
def other(make_rig, any_redis):
    """An empty store, whose prefix means something else in a pattern."""
    return make_rig(any_redis, key_prefix=f"[{new_id()}]*\\?")


def moved(user, rig):
    return User(rig, user.token, user.id)


def everything(rig):
    db = rig.service.db
    keys = [
        db.key(name).encode()
        for name in db.scan()
        if name not in ("up-since", "last-up", "outages", "stalls")
    ]
    return {piece.key: piece.items for piece in backup_files.dump(db.redis, keys)}


def test_a_round_trip_gives_the_same_answers_and_play_goes_on(make_rig, any_redis, other, file):
    rig = make_rig(any_redis, retention_days=1)
    ada = rig.register("Zoë 🏒")
    ada.patch("/v1/me/settings", {"home_country": "FI"})
    retired = ada.create(seats=["me", *["bot:random"] * 3])
    ada.resign(retired)
    rig.wait(days=2)
    retire_old_matches(rig.service)
    finished = ada.create(seats=["me", *["bot:random"] * 3], visibility="public")
    ada.resign(finished)
    rig.work()
    key = {"Idempotency-Key": "once"}
    first_answer = ada.post("/v1/matches", {"seats": ME}, headers=key, expect=201)
    unplayed = ada.create(seats=["me", *["bot:counter"] * 3])
    terms = {"entrants": ["bot:random", "bot:greedy"], "matches_per_pairing": 2}
    cup = f"/v1/tournaments/{ada.post('/v1/tournaments', terms, expect=201)['id']}"
    paths = ["/v1/me/settings", "/v1/me/tokens", "/v1/me/turns", "/v1/me/tournaments", cup]
    paths += ["/v1/matches", "/v1/players/me/statistics", "/v1/players/me/matches"]
    paths += [f"{finished}/replay", unplayed]
    answers = [ada.get(path) for path in paths]

    saved = back_up(rig.service, file)
    other.time = rig.time
    assert restore(other.service, file) == saved

    ada = moved(ada, other)
    assert (saved["player"], saved["match"], saved["tournament"]) == (1, 3, 1)
    assert [ada.get(path) for path in paths] == answers
    assert ada.post("/v1/matches", {"seats": ME}, headers=key, expect=201) == first_answer
    ada.get(retired, expect="match_expired")
    other.wait(seconds=5)
    assert ada.get(unplayed)["legal_moves"]
    assert ada.get(cup)["status"] == "finished"
    assert any_redis.keys("*restore*") == []


def test_a_backup_taken_during_play_has_the_players_of_all_its_matches(either_rig, other, file):
    tables = []

    def while_people_arrive(pieces):
        for piece in pieces:
            if len(tables) < 12:
                newcomer = either_rig.register()
                tables.append((newcomer, newcomer.create(seats=ME)))
                newcomer.move(tables[-1][1])
            yield piece

    either_rig.register().post("/v1/matches", headers={"Idempotency-Key": "k"}, expect=201)
    back_up(either_rig.service, file, while_people_arrive)
    restore(other.service, file)

    kept = [each for each in tables if other.anyone.send("GET", each[1]).status_code == 200]
    assert 0 < len(kept) < len(tables)
    for player, match in kept:
        moved(player, other).move(match)


def test_a_backup_holds_no_ticket_so_a_used_one_never_works_again(rig, me, file):
    for path in ("/v1/me/tickets", "/v1/me/events/tickets", f"{me.create()}/tickets"):
        me.post(path, expect=201)
    assert [kind for kind in back_up(rig.service, file) if "ticket" in kind] == []


def test_a_token_that_was_revoked_since_the_backup_stays_revoked(rig, me, file):
    back_up(rig.service, file)
    [leaked] = me.get("/v1/me/tokens")["items"]
    owner = User(rig, me.post("/v1/me/tokens", {"name": "New"}, expect=201)["token"])
    owner.delete(f"/v1/me/tokens/{leaked['id']}")
    restore(rig.service, file, replacing=True)
    me.get("/v1/me", expect=401)
    assert owner.get("/v1/me")["id"] == me.id


def test_a_live_service_goes_back_to_the_backup(either_rig, file):
    ada = either_rig.register()
    match = ada.create(seats=ME, turn_seconds=60)
    then, lists = ada.get(match), projections(either_rig.service)
    back_up(either_rig.service, file)
    ada.move(match)
    later = either_rig.register("Later")
    later.create()
    either_rig.time += 3_600_000

    with pytest.raises(StoreNotEmpty):
        restore(either_rig.service, file)
    restore(either_rig.service, file, replacing=True)

    assert ada.get(match) == then
    assert projections(either_rig.service) == lists
    later.get("/v1/me", expect=401)
    either_rig.wait(seconds=5)
    assert not ada.events(match, "card_played"), "the hour since the backup runs out no clock"
    ada.post(f"{match}/moves", then["legal_moves"][-1] | {"version": then["version"]})


def test_an_interrupted_restore_changes_nothing(either_rig, file):
    def interrupted(pieces):
        yield from islice(pieces, 2)
        raise KeyboardInterrupt

    either_rig.register().create(seats=ME)
    back_up(either_rig.service, file)
    either_rig.register()
    before = everything(either_rig)
    with pytest.raises(KeyboardInterrupt):
        restore(either_rig.service, file, replacing=True, rebuilding=interrupted)
    assert everything(either_rig) == before
    assert either_rig.redis.keys("*restore*") == []


def test_a_backup_with_a_match_that_does_not_fold_changes_nothing(rig, file):
    entry = (b"1-1", [b"c", b"1", b"a", b"", b"e", b"nonsense"])
    backup_files.write(file, [Piece(b"match:odd", "stream", [entry])], store_format=1)
    rig.register()
    before = everything(rig)
    with pytest.raises(BackupFileError, match="damaged record"):
        restore(rig.service, file, replacing=True)
    assert everything(rig) == before


def test_of_two_restores_at_once_the_later_wins(either_rig, file, tmp_path):
    def overtaken(ids):
        restore(either_rig.service, file, replacing=True)
        return ids

    ada = either_rig.register()
    back_up(either_rig.service, tmp_path / "earlier")
    match = ada.create(seats=ME)
    back_up(either_rig.service, file)
    with pytest.raises(Superseded):
        restore(either_rig.service, tmp_path / "earlier", replacing=True, rebuilding=overtaken)
    ada.move(match)


@pytest.mark.parametrize(
    ("header", "reason"), [({"store_format": 999}, "newer"), ({}, "embedded store's own file")]
)
def test_a_file_that_is_not_a_backup_of_this_format_is_refused(rig, file, header, reason):
    backup_files.write(file, [], **header)
    with pytest.raises(BackupFileError, match=reason):
        restore(rig.service, file, replacing=True)


def test_a_backup_replaces_only_a_backup_and_never_with_nothing(rig, me, other, file):
    back_up(rig.service, file)
    good = file.read_bytes()
    with pytest.raises(BackupFileError, match="store is empty"):
        back_up(other.service, file)
    assert file.read_bytes() == good
    file.write_text("print('my bot')")
    with pytest.raises(BackupFileError, match="not a Card Hockey backup"):
        back_up(rig.service, file)
    assert file.read_text() == "print('my bot')"


def test_backups_that_overlap_leave_a_sound_file(rig, me, other, file):
    def interrupted(pieces):
        back_up(rig.service, file)
        yield from pieces

    back_up(rig.service, file, interrupted)
    assert restore(other.service, file)["player"] == 1
    assert list(file.parent.glob(".*")) == []

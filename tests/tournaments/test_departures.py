"""No tournament waits for an account or a bot that is gone."""

from cardhockey.engine.forms import time_to_json
from tests.tournaments.playing import SIMPLE, organise, resign_all, row_of, start_with
from tests.tournaments.test_among_bots import ERRATIC


def test_a_deleted_entrant_frees_its_place_and_forfeits_what_has_not_begun(rig, me):
    ann = rig.register()
    waiting = organise(me, [ann, "bot:random"], max_entrants=2)
    running = start_with(me, [ann, "bot:random"], matches_per_pairing=4, matches_at_once=1)
    ann.delete("/v1/me")
    rig.work()
    me.post(f"{waiting}/entrants", {"entrants": ["bot:greedy"]})
    assert row_of(me, running, ann)["forfeits"] == 3


def test_a_deleted_organisers_tournaments_run_on_or_are_cancelled(rig, me):
    over = start_with(me, [me, "bot:random"])
    resign_all(me)
    by_hand, paused, running = organise(me, []), organise(me), organise(me, SIMPLE[1:])
    timed = organise(me, [me, *SIMPLE[1:]], starts_at=time_to_json(rig.time + 60_000))
    me.post(f"{paused}/pause")
    me.delete("/v1/me")
    rig.wait(60)
    statuses = [rig.anyone.get(cup)["status"] for cup in (by_hand, paused, over, running, timed)]
    assert statuses == ["cancelled"] * 2 + ["finished"] * 3


def test_a_hosted_bot_that_was_removed_forfeits(make_rig, tmp_path):
    (tmp_path / "erratic.py").write_text(ERRATIC)
    before = make_rig(bots_dir=str(tmp_path))
    cup = organise(before.register(), ["bot:erratic", "bot:random"])
    rig = make_rig(before.redis, key_prefix=before.config.key_prefix)
    rig.work()
    assert row_of(rig.anyone, cup, "bot:erratic")["forfeits"] == 2

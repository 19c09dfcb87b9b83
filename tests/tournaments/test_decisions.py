from collections import Counter
from pathlib import Path
from random import Random

import pytest

from cardhockey.contests.rules import refusals, results
from cardhockey.contests.rules.numbers import NONE
from cardhockey.engine.refusals import Invalid, Refusal
from cardhockey.tournaments.rules import decisions, progress
from cardhockey.tournaments.rules import events as e
from cardhockey.tournaments.rules.evolution import fold
from cardhockey.tournaments.rules.fixtures import fixture_of, match_for
from cardhockey.tournaments.rules.formats import total_of
from cardhockey.tournaments.rules.standings import standings, winner
from cardhockey.tournaments.rules.terms import Sprt
from tests.tournaments.simulation import Sim, as_stored, bots, read_event

ANN, BOB, CAT = "player:ann", "player:bob", "player:cat"


@pytest.mark.parametrize(
    ("entrants", "terms", "field"),
    [
        (bots(2), {"matches_per_pairing": 3}, "matches_per_pairing"),
        (bots(2), {"matches_per_pairing": 100_002}, "matches_per_pairing"),
        ([], {"matches_per_pairing": 100, "max_entrants": 50}, "matches_per_pairing"),
        (bots(257), {}, "entrants"),
        (bots(1), {}, "entrants"),
        (["bot:1", "bot:1"], {}, "entrants"),
        (bots(3), {"format": "head_to_head"}, "entrants"),
        (bots(3), {"max_entrants": 2}, "entrants"),
        (bots(2), {"max_entrants": 1}, "max_entrants"),
        (bots(2), {"rounds": 3}, "rounds"),
        (bots(2), {"format": "swiss", "rounds": 0}, "rounds"),
        (bots(2), {"sprt": Sprt()}, "sprt"),
        (bots(2), {"format": "head_to_head", "sprt": Sprt(5, 5)}, "sprt.elo1"),
        (bots(2), {"format": "head_to_head", "sprt": Sprt(alpha=5)}, "sprt.alpha"),
        (bots(2), {"options": {"puck_lapses": True}}, "options.puck_lapses"),
    ],
)
def test_terms_that_cannot_be_played_are_refused_by_name(entrants, terms, field):
    with pytest.raises(Invalid) as refused:
        Sim(entrants, **terms)
    assert list(refused.value.errors) == [field]


def test_bots_start_at_once_unless_others_may_come_or_a_time_is_set():
    assert Sim(bots(2)).t.status == "running"
    for sim in (Sim(bots(2), registration="open"), Sim(bots(2), starts_at=5), Sim([])):
        assert sim.t.status == "registering"


def test_an_invitation_that_is_not_accepted_lapses_and_seeding_keeps_its_order():
    sim = Sim([ANN, "bot:1", BOB, "player:org"])
    sim.do(decisions.join, ANN)
    with pytest.raises(refusals.NotInvited):
        sim.do(decisions.join, CAT)
    sim.do(decisions.start)
    assert list(sim.t.entries) == [ANN, "bot:1", "player:org"]
    with pytest.raises(decisions.TournamentStarted):
        sim.do(decisions.join, BOB)


def test_an_open_tournament_takes_entrants_up_to_its_cap():
    sim = Sim([ANN], registration="open", max_entrants=2)
    sim.do(decisions.join, BOB)
    with pytest.raises(decisions.TournamentFull):
        sim.do(decisions.join, CAT)
    sim.do(decisions.withdraw, ANN)
    sim.do(decisions.join, CAT)
    assert sim.t.active == [BOB, CAT]


def test_with_no_cap_given_the_limit_on_matches_sets_one():
    assert Sim([], matches_per_pairing=100).t.terms.max_entrants == 45  # 990 pairings


def test_at_the_set_time_it_starts_or_is_cancelled_for_want_of_entrants():
    enough, too_few = Sim(bots(2), starts_at=100), Sim(["bot:1", ANN], starts_at=100)
    assert enough.do(decisions.start_if_due, 99) == ()
    with pytest.raises(decisions.TooFewEntrants):
        too_few.do(decisions.start)
    for sim in (enough, too_few):
        sim.do(decisions.start_if_due, 100)
    assert (enough.t.status, too_few.t.reason) == ("running", "too_few_entrants")


def test_a_result_counts_once_and_only_for_the_current_attempt():
    sim = Sim(bots(2))
    forfeit = sim.result(1, "home", "forfeit")
    sim.do(decisions.record, [forfeit, forfeit])
    assert (sim.do(decisions.record, [forfeit]), sim.t.played) == ((), 1)
    sim.do(decisions.replay_forfeits)
    assert (sim.do(decisions.record, [forfeit]), sim.t.played) == ((), 0)


def test_a_pause_lets_live_matches_end_and_begins_nothing():
    sim = Sim.started([ANN, *bots(2)], matches_at_once=1)
    ((live,),) = (event.numbers for event in sim.do(progress.launch))
    batch = list(progress.share_of(sim.t, 0, 1))
    sim.do(decisions.pause)
    sim.do(decisions.record, [sim.result(number, "home") for number in [live, *batch]])
    assert (sim.t.played, sim.do(progress.launch), progress.share_of(sim.t, 0, 1)) == (1, (), NONE)
    sim.do(decisions.resume)
    assert sim.do(progress.launch)


def test_lanes_share_out_whole_pairs():
    t = Sim(bots(2), matches_per_pairing=14).t
    shares = [list(progress.share_of(t, lane, 3)) for lane in range(3)]
    assert shares == [[1, 2, 7, 8, 13, 14], [3, 4, 9, 10], [5, 6, 11, 12]]


def test_forfeits_are_losses_shown_apart_and_one_entrants_can_be_replayed():
    sim = Sim(bots(2))
    sim.end(1, "bot:1", "forfeit")
    sim.end(2, "bot:2", "forfeit")
    tally = standings(sim.t)[0].record.tally
    assert (tally.wins, tally.losses, tally.forfeits, tally.forfeit_wins) == (1, 1, 1, 1)
    old = fixture_of(sim.t, 1).id
    assert sim.do(decisions.replay_forfeits, "bot:2")[0] == e.MatchesReopened((1,))
    assert (sim.t.status, sim.t.pairings[0].pairs) == ("running", results.NO_PAIRS)
    assert fixture_of(sim.t, 1).id != old
    with pytest.raises(decisions.NoForfeits):
        sim.do(decisions.replay_forfeits, "bot:2")


def play_live(sim, absent):
    """Begin what can begin and end it. Returns the entrants of those matches."""
    sim.do(progress.launch)
    met = []
    for number in sim.t.live:
        sides = sim.t.sides_of(number)
        silent = tuple(team for team in sides if sides[team] == absent)
        winner = "away" if silent == ("home",) else "home"
        sim.end(number, winner, "forfeit" if silent else "full_time", silent=silent)
        met.append(set(sides.values()))
    return met


def after_a_no_show():
    sim = Sim.started([ANN, BOB, CAT], matches_per_pairing=6, matches_at_once=1)
    while not sim.t.absences:
        play_live(sim, CAT)
    while sim.t.absences[CAT] == "absent":
        assert play_live(sim, CAT) == [{ANN, BOB}]
    assert not sim.t.waiting - sim.t.matches[CAT]
    return sim


def test_an_absent_entrant_is_put_last_then_asked_once_more_then_walked_over():
    sim = after_a_no_show()
    assert len(play_live(sim, CAT)) == 1
    assert sim.do(progress.launch) == ()
    walkovers = list(progress.share_of(sim.t, 0, 1))
    assert len(walkovers) == 10
    assert all(len(fixture_of(sim.t, number).forfeiting) == 1 for number in walkovers)


def test_an_absent_entrant_that_comes_back_plays_the_rest():
    sim = after_a_no_show()
    while not sim.t.over:
        assert play_live(sim, None)
    assert len(sim.t.forfeited) == 1


def created(sim, number, fresh="fresh"):
    return match_for(sim.t, fixture_of(sim.t, number), fresh)


def test_among_bots_each_deal_is_played_from_both_sides_and_by_one_pair_only():
    sim = Sim(bots(3), seed="cup", matches_per_pairing=4)
    matches = [created(sim, number) for number in range(1, 13)]
    assert set(Counter(match.seed for match in matches).values()) == {2}
    assert matches[0].seed == matches[1].seed
    assert matches[0].seats == matches[1].seats[::-1] == ("bot:2", "bot:3") * 2


def test_with_a_remote_entrant_the_seed_decides_no_deal_and_each_takes_one_seat():
    sim = Sim.started([ANN, *bots(2)], seed="cup")
    matches = [created(sim, number, f"fresh {number}") for number in range(1, 7)]
    assert [match.seed for match in matches] == [f"fresh {number}" for number in range(1, 7)]
    assert {match.seats[2:] for match in matches} == {("bot:counter", "bot:counter")}
    assert created(Sim.started([ANN, BOB], partner="self"), 1).seats == (ANN, BOB, ANN, BOB)


@pytest.mark.parametrize("format_", ["round_robin", "swiss", "knockout"])
@pytest.mark.parametrize("seed", range(12))
def test_whatever_happens_the_books_balance_and_the_tournament_ends(format_, seed):
    rng = Random(seed)
    entrants = [*bots(rng.randint(0, 3)), *(f"player:{n}" for n in range(rng.randint(2, 6)))]
    sim = Sim.started(entrants, format=format_, matches_per_pairing=4, matches_at_once=2)
    upsets = [(decisions.pause,), (decisions.replay_forfeits,), (decisions.replay_forfeits,)]
    upsets += [(decisions.withdraw, rng.choice(entrants))]
    while not sim.t.over:
        if upsets and rng.random() < 0.1:
            try:
                sim.do(*upsets.pop(rng.randrange(len(upsets))))
            except Refusal as refusal:
                assert refusal.code == "no_forfeits"  # noqa: PT017 (it need not be raised)
            continue
        sim.do(progress.launch)
        t = sim.t
        assert sorted([*t.waiting, *t.live, *t.finished]) == list(range(1, t.scheduled + 1))
        assert all(len(t.live & t.matches[who]) <= 2 for who in t.matches if "p" in who)
        if ready := list(t.live | progress.share_of(t, 0, 1)):
            number, forfeit = rng.choice(ready), rng.random() < 0.3
            reason, silent = ("forfeit", ("away",)) if forfeit else ("full_time", ())
            remote = t.sides_of(number)["away"].startswith("player")
            sim.end(number, "home", reason, silent=silent if remote else ())
        else:
            assert sim.do(decisions.resume), "nothing can be played"
        tallies = [record.tally for _, _, record, _ in standings(sim.t)]
        assert sum(tally.matches for tally in tallies) == 2 * sim.t.played <= 2 * total_of(sim.t)

    assert all(sum(pairing.pairs) == 2 for pairing in sim.t.pairings)
    assert fold(as_stored(sim.events)) == sim.t


def stored_events(name):
    lines = (Path(__file__).parent / name).read_text().splitlines()
    return list(map(read_event, lines))


def test_every_kind_of_event_is_pinned_as_it_is_stored():
    first, later = map(stored_events, ("stored_events.ndjson", "stored_defaults.ndjson"))
    uploads = stored_events("stored_uploads.ndjson")
    replays = stored_events("stored_replays.ndjson")
    assert {event.type for event in first + later + uploads + replays} == set(e.EVENT_TYPES)
    assert replays == [
        e.MatchesRedealt((1,), True),
        e.PaceChanged(60, 1),
        e.AssistantsNamed(("p",)),
    ]
    t = fold(uploads)
    assert (t.bot_played_for(ANN).sha256, t.left_out, t.mirrored) == ("0a", [BOB], True)
    t = fold(later)
    assert (t.terms.starts_at, t.no_shows, list(t.void)) == (5, {ANN, BOB}, [1, 2])
    assert winner(t, standings(t)) is None


def test_events_stored_by_the_first_release_still_fold():
    t = fold(stored_events("stored_events.ndjson"))
    assert [(who, *record.tally[:3]) for _, who, record, _ in standings(t)] == [
        (ANN, 5, 0, 0),
        (BOB, 0, 0, 5),
    ]
    assert fixture_of(t, 1).id == "3cgoqerd3iak5b4d7y6w"

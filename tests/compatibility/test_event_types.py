"""An event's stored type follows from its class's name, so renaming a class must fail here."""

import pytest

from cardhockey.ladders.rules import events as ladders
from cardhockey.submissions.rules import events as submissions
from cardhockey.tournaments.rules import events as tournaments

STORED = {
    submissions: """
        uploaded check_requested checked publicity_changed source_shared deleted
    """,
    tournaments: """
        tournament_created entrants_invited entrants_entered entrant_withdrawn assistants_named
        bots_handed_in bot_taken_back start_moved tournament_started round_paired matches_started
        matches_finished matches_reopened matches_redealt pace_changed entrants_recalled
        walkovers_awarded entrant_defaulted entrant_eliminated pairs_tested tournament_paused
        tournament_resumed tournament_finished tournament_cancelled tournament_deleted
    """,
    ladders: """
        ladder_created members_invited members_joined member_withdrew member_erased version_entered
        version_judged versions_returned pairs_played close_moved extension_set assistants_named
        final_drawn ladder_closed ladder_deleted ratings_settled final_sized
    """,
}


@pytest.mark.parametrize("events", STORED)
def test_every_type_that_was_stored_is_still_known(events):
    assert set(STORED[events].split()) == set(events.EVENT_TYPES)

"""How the subjects react to each other.

A subject imports only those before it in this order: accounts, submissions, matches, contests,
tournaments, ladders. Whatever it needs from a later one is in this table, and nowhere else.
"""

from cardhockey.contests.use_cases import hand_ins, kinds, links, members
from cardhockey.ladders.store import keeping_played
from cardhockey.ladders.use_cases.changes import LADDER
from cardhockey.matches.use_cases import lobby
from cardhockey.service import Reactions
from cardhockey.submissions.use_cases import owning
from cardhockey.tournaments.use_cases import reactions as tournaments
from cardhockey.tournaments.use_cases.changes import TOURNAMENT

REACTIONS = Reactions(
    contests=(TOURNAMENT, LADDER),
    # What follows when something has happened
    account_deleted=(lobby.leave_matches, members.leave_contests, owning.erase_all),
    profile_changed=lobby.show_new_profile,
    submission_checked=hand_ins.take_in_verdict,
    submission_orphaned=tournaments.withdraw_bot,
    match_ended=tournaments.count_result,
    final_stopped=keeping_played,
    student_linked=links.tell_student,
    # What must be asked first
    account_claimed=links.account_claimed,
    derived_tokens=links.derived_tokens,
    why_needed=lobby.why_needed,
    why_kept=hand_ins.why_kept,
    grades=hand_ins.grades,
    team_bots=hand_ins.team_bots,
    budget_for=tournaments.budget_for,
    may_read=kinds.may_read,
    awaits_twin=tournaments.awaits_twin,
)

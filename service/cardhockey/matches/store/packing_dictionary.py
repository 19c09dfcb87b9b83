"""What zlib is told to expect in a packed match. The commonest text comes last, where it is cheap.

Stored matches cannot be read without these very bytes. Never change them.
"""

DICTIONARY = (
    b'{"type":"match_branched","source":"","imported":true}'
    b'{"type":"seat_opened","seat":1}{"type":"seat_filled","seat":1,"occupant":"guest:'
    b'{"type":"seat_handed_over","seat":0,"bot":"greedy"}{"type":"seat_reclaimed","seat":0}'
    b'{"type":"clock_restarted"}{"type":"match_abandoned","reason":"cancelled"}"idle"'
    b'"open","invited:"decks":[["rematch_of":"crash,illegal_move,stand_in'
    b'"reason":"sudden_death""overtime_limit""options":{"puck_lapses":false},'
    b'{"type":"cards_dealt","size":13,"hands":[["'
    b'{"type":"ice_touched","seat":1}{"type":"ice_left_dirty","seat":1,"cards":["'
    b'{"type":"ice_cleaned","seat":1,"cards":["'
    b'{"type":"size_chosen","seat":3,"size":4}\tdeal 4 0\n'
    b',check,\t{"type":"drinks_ordered","reason":"check","seats":[0,2],"shotguns":1}\n'
    b',steal,\t{"type":"puck_moved","puck":"away"}\t'
    b'{"type":"drinks_ordered","reason":"steal","seats":[0,2],"fetched_by":1,"drinks":1}\n'
    b',pass,\t{"type":"puck_moved","puck":"home"}\t'
    b'{"type":"drinks_ordered","reason":"pass","seats":[1,3],"fetched_by":1,"drinks":1}\n'
    b',,\t{"type":"puck_moved","puck":null}\t'
    b'{"type":"drinks_ordered","reason":"goal","seats":[0,2],"fetched_by":1,"drinks":2}\n'
    b'{"type":"team_resigned","seat":0}\t'
    b'{"type":"match_finished","winner":"draw","reason":"resignation""reason":"forfeit",'
    b"\t0\t0,,timeout\n\t1\t1,,timeout\n\t2\t2,,timeout\n\t3\t3,,timeout\n"
    b'"visibility":"public","creator":"","scripted":true,'
    b'"seats":["bot:expert","bot:random","bot:greedy","bot:counter","bot:counter"],'
    b'\n\t\t{"type":"match_created","ruleset":"classic","options":{},"seed":"'
    b'","seats":["player:","player:"],"countries":{"home":"CA","away":"US"},'
    b'"turn_seconds":10.0,"fault_limit":3,"visibility":"unlisted","tournament":"'
    b'","revision":1,"commitment":"="}\t{"type":"period_started","period":1,"leader":2}\t'
    b"deal 13 2\n"
    b'\t{"type":"period_ended","period":1,"score":{"home":5,"away":6}}'
    b'\t{"type":"period_started","period":2,"leader":3}\tdeal 13 3\n'
    b'\t{"type":"period_ended","period":2,"score":{"home":10,"away":11}}'
    b'\t{"type":"period_started","period":3,"leader":0}\tdeal 13 0\n'
    b'\t{"type":"period_ended","period":3,"score":{"home":15,"away":16}}'
    b'\t{"type":"match_finished","winner":"away","reason":"full_time","score":{"home":'
    b"=\t0\t0,,\n=\t1\t1,,\n=\t2\t2,,\n=\t3\t3,,\n"
    b"\t0\t0,,\n\t1\t1,,\n\t2\t2,,\n\t3\t3,,\n"
)

"""What tournaments and ladders share: members, staff, rosters, hand-ins and ratings."""

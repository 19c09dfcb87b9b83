"""What tournaments and ladders share."""

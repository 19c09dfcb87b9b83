"""Ladders as pure functions: who plays whom next, and what the results show.

Nothing here is public. Users reach ladders over HTTP and from the command line.
"""

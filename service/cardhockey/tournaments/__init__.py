"""Tournaments as pure functions: who plays whom, when to stop, and what the results show.

Nothing here is public. Users reach tournaments over HTTP and from the command line.
"""

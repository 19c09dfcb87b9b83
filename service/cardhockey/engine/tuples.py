"""Named tuples, for the code that makes several for every card."""

# `build(Kind, fields)` is `Kind(*fields)` in a third of the time. Nothing checks the fields.
build = tuple.__new__

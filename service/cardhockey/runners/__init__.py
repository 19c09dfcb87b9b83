"""Finding bots and running them.

`registry` finds a bot. `running` gives each of its seats an instance, through a `base.Runner`:
`sandbox`, `child` or `program`. `past` is what an instance catches up from.
`check` looks for a bot's faults by playing it.
"""

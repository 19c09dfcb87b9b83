"""The notices that a commit causes, found by comparing the states before and after it."""

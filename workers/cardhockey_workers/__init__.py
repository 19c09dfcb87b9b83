"""RQ jobs and the sweeper: thin callers of the subjects' jobs."""

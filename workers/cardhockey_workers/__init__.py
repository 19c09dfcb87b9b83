"""RQ jobs and the sweeper: thin callers of `cardhockey.app`."""

"""Class lists as platforms export them, and the accounts that they stand for. Pure."""

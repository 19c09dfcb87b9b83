"""What an account's feed is told, and by which changes. Pure."""

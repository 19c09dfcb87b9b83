"""The shapes of requests and replies, which check the first and describe both."""

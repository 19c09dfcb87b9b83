"""The WebSocket that serves a whole client. docs/api.md says how it behaves."""

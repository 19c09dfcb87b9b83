"""The WebSocket that serves a whole client. docs/socket.md gives its messages."""

"""Running uploaded bots in WebAssembly. `docs/sandbox.md` says what that promises."""

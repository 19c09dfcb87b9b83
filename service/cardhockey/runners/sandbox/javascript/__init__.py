"""JavaScript and TypeScript bots, as the host runs them: each in a fresh copy of QuickJS."""

"""Getting into an account, keeping it, and lending part of it to an app."""

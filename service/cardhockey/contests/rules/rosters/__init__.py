"""Reading a class list."""

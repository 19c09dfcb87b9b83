"""What every route is built from. It knows no route."""

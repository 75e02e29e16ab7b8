"""Components, events and plain data."""

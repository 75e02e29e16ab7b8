"""Components and events: plain data."""

"""One `Host` for each kind of machine."""

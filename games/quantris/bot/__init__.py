"""Looking ahead on plain data: for hints, demos, fair deals and solving puzzles."""

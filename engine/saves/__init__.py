"""What the player keeps: settings, scores and replays."""

"""What the games' command lines share."""

"""Makes the games into a folder that runs with no Python installed."""

"""Searches on plain data: for hints, the bot, fair deals and solving puzzles."""

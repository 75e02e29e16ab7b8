"""Searching for a winning round."""

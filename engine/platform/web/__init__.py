"""The host in a browser, and what builds its site."""

"""The rules, one job to a system. `plugin.py` puts them in order."""

"""The rules of picoputt. `plugin.py` lists them in the order in which they run."""

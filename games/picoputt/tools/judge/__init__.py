"""Judging whether a hole takes skill, is fair and is quick."""

"""Sounds as data. A host plays them."""

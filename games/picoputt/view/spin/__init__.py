"""How spin, gate ribbons and magnetism look."""

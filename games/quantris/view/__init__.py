"""Everything that Quantris draws. It reads the world, and changes it only by commands."""

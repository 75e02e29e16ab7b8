"""The back ends, which all follow one protocol."""

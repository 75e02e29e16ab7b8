"""The `cpu` back end, compiled by numba."""

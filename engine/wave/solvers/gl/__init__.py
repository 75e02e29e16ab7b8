"""The `gl` back end: compute passes, with ψ kept on the GPU."""

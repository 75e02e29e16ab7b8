"""The `wasm` back end: C kernels with 128-bit vectors, for Python in a browser."""

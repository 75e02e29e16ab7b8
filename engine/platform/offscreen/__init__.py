"""A computer with no window: OpenGL, fonts, threads and files. The desktop builds on it."""

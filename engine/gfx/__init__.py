"""Drawing, through whatever `Device` the host provides."""

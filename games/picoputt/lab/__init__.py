"""What `Round` adds for experiments: arrays, units, sweeps and pictures for notebooks."""

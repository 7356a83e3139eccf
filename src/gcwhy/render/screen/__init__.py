"""The terminal screens of `analyze`, `compare` and `check`."""

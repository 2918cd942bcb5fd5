"""A Python module's typed public functions."""

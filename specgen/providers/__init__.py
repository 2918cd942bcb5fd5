"""One provider for each kind of implementation."""

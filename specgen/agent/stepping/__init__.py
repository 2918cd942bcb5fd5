"""A model that may see results, and takes several steps for one message."""

"""The spec, the terms of its plans, and pure reports on them."""

"""Guards in a build: reading the team's, having a model draft the rest, and their review."""

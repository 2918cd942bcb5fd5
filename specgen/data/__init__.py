"""A team's tables: reading them, profiling them, and finding values in them."""

"""Learning a domain's words from seeds with known answers."""

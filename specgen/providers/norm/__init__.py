"""Controllers that a theory in norms/ decides."""

"""One meaning for a term: finding the terms that have several, and which one is meant."""

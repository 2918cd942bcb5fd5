"""One meaning for a term: finding the terms that have several, and asking which is meant."""

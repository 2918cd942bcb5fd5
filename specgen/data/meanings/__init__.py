"""Finding what tables mean: from domain.yaml, or else from their names, docs and rows."""

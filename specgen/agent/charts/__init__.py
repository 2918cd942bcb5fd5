"""Drawing results, offline."""

"""The process that holds Prolog and runs plans."""

"""Writing a query as a plan."""

"""Tables that stay where they are, in PostgreSQL or Spark."""

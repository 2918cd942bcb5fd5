"""The state store: what a running agent keeps, in SQLite or in PostgreSQL."""

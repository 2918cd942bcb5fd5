"""Putting a case to a theory, for a person, a model or another agent."""

"""Theories, cases and the reasoner."""

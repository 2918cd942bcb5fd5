"""Translating a text into a theory, and judging the translation."""

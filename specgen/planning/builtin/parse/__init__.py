"""Parsing linked words into queries."""

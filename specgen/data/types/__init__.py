"""Inferring each column's type from all of its values."""

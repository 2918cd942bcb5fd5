"""Reusing an approved plan for a question that differs only in its values."""

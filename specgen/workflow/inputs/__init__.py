"""Bringing the team's files into a draft spec."""

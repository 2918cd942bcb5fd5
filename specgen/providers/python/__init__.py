"""Skeletons that the team implements in tools/."""

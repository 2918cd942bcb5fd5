"""Actions that the team implements in tools/."""

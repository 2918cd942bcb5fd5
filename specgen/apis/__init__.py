"""The services and modules that a team already has: their operations, and calling them."""

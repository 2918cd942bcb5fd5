"""Controllers that are operations of the team's own services and modules."""

"""A built domain, served to the team's own users and agents."""

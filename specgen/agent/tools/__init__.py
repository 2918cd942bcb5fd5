"""A domain's components as tools, for Python and for other agents."""

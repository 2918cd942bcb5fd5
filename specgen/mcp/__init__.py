"""A domain's tools, served by the Model Context Protocol."""

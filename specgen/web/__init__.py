"""`specgen serve`: pages rendered on the server, over the same Domain as the commands."""

"""What a question can mean: the schema as the planner sees it, queries, and tagged items."""

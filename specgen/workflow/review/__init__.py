"""Reviews: their items, their decisions and the log."""

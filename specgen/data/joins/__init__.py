"""Keys and joins that the evidence suggests, beyond those that a table is read with."""

"""Reports that are pure functions of a spec."""

"""A domain's folder: its settings, seeds, templates and stored spec."""

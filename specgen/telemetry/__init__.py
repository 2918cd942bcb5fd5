"""OpenTelemetry spans and metrics, which hold names, counts and times, and never a value."""

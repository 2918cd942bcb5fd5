"""What `specgen implement` copies."""

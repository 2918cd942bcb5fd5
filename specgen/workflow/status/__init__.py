"""Where a domain stands, and how it has drifted from its spec."""

"""Guards: theories of norms that decide whether an action is permitted."""

"""The spec: its types, the terms of its plans, and the files it is read from and stored in."""

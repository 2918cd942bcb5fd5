"""From each kind of data file to raw rows of text."""

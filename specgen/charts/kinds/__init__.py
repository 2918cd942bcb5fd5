"""One module for each kind of chart. charts/registry.py lists them."""

"""The kinds of chart, and how results are drawn with them, offline."""

"""Reading and writing files: text, YAML, CSV and workbooks, within size limits."""

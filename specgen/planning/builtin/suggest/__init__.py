"""What to do about a gap: other words, other questions, or a line for the glossary."""

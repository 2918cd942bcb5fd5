"""Words: names, English forms, spellings of numbers and dates, and ranking by shared words."""

"""Keys, joins, scopes and descriptions, as declared or as found in the rows."""

"""Plans in English, with no Prolog in it."""

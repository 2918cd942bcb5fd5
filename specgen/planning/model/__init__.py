"""Planning with a language model."""

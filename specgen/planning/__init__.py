"""From a question to a checked plan: by recall, by the built-in grammar, or by a model."""

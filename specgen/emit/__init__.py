"""From a spec to the generated folder. Rendering writes nothing; `output.write` does."""

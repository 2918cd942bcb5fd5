"""From seed questions to an approved spec: Algorithm 1, as a LangGraph workflow."""

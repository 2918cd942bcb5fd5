"""The one client for any OpenAI-compatible chat endpoint."""

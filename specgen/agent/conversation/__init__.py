"""Follow-up questions and each user's memory."""

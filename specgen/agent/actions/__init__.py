"""Actions: proposed by a plan, judged by a guard, confirmed by the person, and performed once."""

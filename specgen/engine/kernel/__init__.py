"""The fixed predicates of the plan language, as functions on lazy relations."""

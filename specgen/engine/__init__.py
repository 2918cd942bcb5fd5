"""Checking and running plans, in a worker process that can be killed."""

"""Answering questions with what a build generated."""

"""Policies and regulations as theories of Defeasible Deontic Logic."""

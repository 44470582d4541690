"""Finds slips in a config and its domain."""

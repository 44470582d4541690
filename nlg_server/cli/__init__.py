"""The nlg-server commands."""

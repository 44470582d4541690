"""Rasa's side: its protocol, trackers, domains and canned responses."""

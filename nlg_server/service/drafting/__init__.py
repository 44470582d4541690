"""Drafts a config from a bot's forms, flows and questions."""

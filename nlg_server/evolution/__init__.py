"""Populations of trees, their variation, and the preference model that judges them."""

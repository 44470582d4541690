"""A/B tests of generated against canned prompts: assignment, counting and statistics."""

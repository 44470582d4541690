"""From phrasal patterns to sentences: grammar, n-gram and the wording of values."""

"""English clauses: their analysis, the rules that join them, and their words."""

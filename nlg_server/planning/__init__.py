"""From a goal to scored phrasal patterns, through sentence plan trees."""

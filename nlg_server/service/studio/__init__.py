"""What the studio does beyond rating and testing: edit the config, try it out, and play it."""

"""The typed config, with errors that name file, line and remedy."""

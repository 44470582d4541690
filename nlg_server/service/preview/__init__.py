"""Shows what the server would say at a made-up moment of a conversation."""

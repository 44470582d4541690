"""Use cases, shared by the HTTP server and the commands."""

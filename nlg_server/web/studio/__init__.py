"""The studio: its files under `static/`, and the routes that serve them."""

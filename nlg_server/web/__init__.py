"""The Sanic app: routes, access and limits."""

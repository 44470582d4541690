"""Who may use `/api` and `/studio`, which can change what customers are told."""

from base64 import b64decode
from dataclasses import dataclass, field
from hmac import compare_digest
from urllib.parse import urlsplit

from sanic import Blueprint, Request
from sanic.exceptions import Forbidden, Unauthorized
from sanic.response import BaseHTTPResponse

from nlg_server.web.access import Access, is_loopback

_PROXY_HEADERS = ("forwarded", "x-forwarded-for", "x-forwarded-host", "x-real-ip")
_REPLY_HEADERS = {
    "cache-control": "no-store",
    "content-security-policy": (
        "default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
    ),
    "cross-origin-resource-policy": "same-origin",
    "x-content-type-options": "nosniff",
}


@dataclass(frozen=True, slots=True)
class StudioAccess:
    server: Access
    token: str | None = field(default=None, repr=False)

    def guard(self, routes: Blueprint) -> Blueprint:
        # A blueprint silently drops middleware that is a bound method.
        routes.on_request(lambda request: self.admit(request))
        routes.middleware(_add_headers, "response")
        return routes

    def admit(self, request: Request) -> None:
        # Also with a token, which a browser that has logged in sends by itself.
        if _is_from_another_site(request):
            raise Forbidden("Requests from other websites are refused")
        if self.token is not None:
            if not compare_digest(_credential(request), self.token.encode(errors="replace")):
                message = "Give the --studio-token as a bearer token, or as the password"
                raise Unauthorized(message, scheme="Basic", realm="nlg-server")
        elif not self._is_local(request):
            raise Forbidden("This needs a server started with --studio-token")

    def _is_local(self, request: Request) -> bool:
        """A server that needs a token of Rasa is reachable by others, perhaps through a proxy."""
        if self.server.token is not None or not self.server.loopback:
            return False
        if any(header in request.headers for header in _PROXY_HEADERS):
            return False
        # Another website can point its own name at this machine, but cannot change `Host`.
        try:
            return is_loopback(urlsplit(f"//{request.headers.get('host', '')}").hostname or "")
        except ValueError:
            return False


def _is_from_another_site(request: Request) -> bool:
    headers = request.headers
    site = headers.get("sec-fetch-site")
    if site == "same-origin":  # The browser's own word, which a proxy's `Host` does not upset.
        return False
    if "origin" in headers:
        return bool(headers["origin"].partition("://")[2] != headers.get("host"))
    follows_link = request.method == "GET" and headers.get("sec-fetch-dest") == "document"
    return site not in (None, "none") and not follows_link


def _credential(request: Request) -> bytes:
    scheme, _, credentials = request.headers.get("authorization", "").partition(" ")
    given: bytes = credentials.strip().encode(errors="surrogateescape")
    try:
        return b64decode(given).partition(b":")[2] if scheme.lower() == "basic" else given
    except ValueError:
        return b""


def _add_headers(_: Request, response: BaseHTTPResponse) -> None:
    for name, value in _REPLY_HEADERS.items():
        response.headers.setdefault(name, value)

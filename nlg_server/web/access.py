"""Who may call what."""

from dataclasses import dataclass, field
from hmac import compare_digest
from ipaddress import ip_address
from urllib.parse import urlsplit

from sanic import Request
from sanic.exceptions import Forbidden, Unauthorized


@dataclass(frozen=True, slots=True)
class Access:
    token: str | None = field(default=None, repr=False)
    loopback: bool = True
    """Whether the server listens on this machine only."""

    def admit_to_nlg(self, request: Request) -> None:
        if self.token is not None:
            _check_token(request, self.token)
        elif "origin" in request.headers and not _is_from_own_page(request):
            # Any website can make its visitor's browser post to loopback. Rasa sends no Origin.
            raise Forbidden("Requests from other websites are refused")

    def admit(self, request: Request) -> None:
        """The rule for all else but the probes: beyond loopback, `/nlg` alone can be open."""
        if self.token is None and not self.loopback:
            raise Forbidden("Beyond loopback this needs a server started with --auth-token")
        self.admit_to_nlg(request)


def is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def _check_token(request: Request, token: str) -> None:
    expected = _encode(token)
    scheme, _, credentials = request.headers.get("authorization", "").partition(" ")
    if scheme.lower() == "bearer" and compare_digest(_encode(credentials.strip()), expected):
        return
    if not compare_digest(_encode(request.args.get("token", "")), expected):
        message = "Give the server's token as `?token=` or in an `Authorization: Bearer` header"
        raise Unauthorized(message, scheme="Bearer")


def _encode(token: str) -> bytes:
    return token.encode(errors="surrogateescape")


def _is_from_own_page(request: Request) -> bool:
    try:
        origin = urlsplit(request.headers["origin"])
    except ValueError:
        return False
    return origin.netloc == request.headers.get("host") and is_loopback(origin.hostname or "")

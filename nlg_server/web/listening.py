"""The socket that the server listens on, and its TLS."""

import errno
import socket
import ssl
from dataclasses import dataclass
from pathlib import Path

from nlg_server.web.access import is_loopback

_BACKLOG = 2048


class CannotListenError(Exception):
    """The message names the cause and the remedy."""


@dataclass(frozen=True, slots=True)
class Address:
    family: socket.AddressFamily
    host: str
    port: int

    @classmethod
    def resolve(cls, interface: str, port: int) -> "Address":
        try:
            found = socket.getaddrinfo(interface, port, type=socket.SOCK_STREAM)
        except (OSError, UnicodeError):
            message = f"Unknown interface `{interface}`. Give an address such as 127.0.0.1."
            raise CannotListenError(message) from None
        family, *_, address = min(found, key=lambda entry: entry[0] != socket.AF_INET)
        return cls(family, str(address[0]), port)

    @property
    def is_loopback(self) -> bool:
        return is_loopback(self.host)

    def listen(self) -> socket.socket:
        try:
            address = (self.host, self.port)
            return socket.create_server(address, family=self.family, backlog=_BACKLOG)
        except OSError as error:
            if error.errno == errno.EADDRINUSE:
                message = f"Port {self.port} is in use. Stop what uses it, or pick another with -p."
            else:
                message = f"Cannot listen: {error.strerror}. Check -i and -p."
            raise CannotListenError(message) from None


def url_of(listener: socket.socket, tls: ssl.SSLContext | None) -> str:
    host, port = listener.getsockname()[:2]
    return f"{'https' if tls else 'http'}://{f'[{host}]' if ':' in host else host}:{port}"


def tls_context(
    certificate: Path | None, keyfile: Path | None, ca_file: Path | None, password: str | None
) -> ssl.SSLContext | None:
    if certificate is None:
        if keyfile or ca_file or password:
            raise CannotListenError("The other --ssl options need --ssl-certificate.")
        return None
    try:
        context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH, cafile=ca_file)
        # Never None, on which OpenSSL would wait for a password at the terminal.
        context.load_cert_chain(certificate, keyfile, password or "")
    except OSError as error:
        raise CannotListenError(
            f"The TLS files cannot be used: {error.strerror}. Check that they are PEM files, "
            "that the key is the certificate's, and --ssl-password."
        ) from None
    return context

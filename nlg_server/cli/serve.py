"""`nlg-server serve`."""

import logging
from collections.abc import Callable
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, NoReturn

import typer

from nlg_server.cli.options import ConfigOption, DatabaseOption, DomainOption, chosen_config

if TYPE_CHECKING:
    from nlg_server.service.bot import Bot
    from nlg_server.store.store import Store


class LogFormat(StrEnum):
    TEXT = "text"
    JSON = "json"


def _option(name: str, help_text: str, *short: str, **settings: Any) -> Any:
    variable = "NLG_" + name.upper().replace("-", "_")
    return typer.Option(f"--{name}", *short, envvar=variable, help=help_text, **settings)


def _file_option(name: str, help_text: str) -> Any:
    return _option(name, help_text, exists=True, dir_okay=False)


def serve(
    config: ConfigOption = None,
    domain: DomainOption = None,
    port: Annotated[int, _option("port", "0 picks a free one.", "-p", min=0, max=65535)] = 5056,
    interface: Annotated[
        str, _option("interface", "Beyond loopback, add --auth-token or --open-nlg.", "-i")
    ] = "127.0.0.1",
    workers: Annotated[int, _option("workers", "Serving processes.", min=1)] = 1,
    auth_token: Annotated[
        str | None, _option("auth-token", "Require this as ?token= or as a bearer token.")
    ] = None,
    studio_token: Annotated[
        str | None,
        _option("studio-token", "The secret for /api and /studio. Without it they are local only."),
    ] = None,
    database: DatabaseOption = None,
    retention_days: Annotated[
        int, _option("retention-days", "Delete raw rows after this long. 0 keeps them.", min=0)
    ] = 90,
    open_nlg: Annotated[
        bool, _option("open-nlg", "With no token, serve /nlg, and only /nlg, beyond loopback.")
    ] = False,
    max_request_mb: Annotated[
        int, _option("max-request-mb", "Larger requests get a 413.", min=1)
    ] = 32,
    log_format: Annotated[
        LogFormat, _option("log-format", "With json, each line of the log is an object.")
    ] = LogFormat.TEXT,
    ssl_certificate: Annotated[
        Path | None, _file_option("ssl-certificate", "Serve HTTPS with this certificate.")
    ] = None,
    ssl_keyfile: Annotated[Path | None, _file_option("ssl-keyfile", "Its private key.")] = None,
    ssl_ca_file: Annotated[Path | None, _file_option("ssl-ca-file", "Its CA's file.")] = None,
    ssl_password: Annotated[str | None, _option("ssl-password", "The key's password.")] = None,
) -> None:
    """Answer Rasa's NLG requests. Saved edits are served without a restart."""
    from nlg_server.service.bot import load_bot
    from nlg_server.service.metrics import Meter, Meters
    from nlg_server.service.reloading import LiveBot
    from nlg_server.web import listening, processes
    from nlg_server.web.access import Access
    from nlg_server.web.app import create_app
    from nlg_server.web.limits import MEGABYTE
    from nlg_server.web.logs import configure_logging
    from nlg_server.web.worker import Worker

    configure_logging(log_format is LogFormat.JSON)
    config = chosen_config(config, domain)
    _check_tokens(auth_token, studio_token)
    try:
        address = listening.Address.resolve(interface, port)
        if not (address.is_loopback or auth_token or open_nlg):
            _fail(
                f"On {interface}, other machines can reach this server. "
                "Set --auth-token, or pass --open-nlg to let anyone call /nlg."
            )
        tls = listening.tls_context(ssl_certificate, ssl_keyfile, ssl_ca_file, ssl_password)
        listener = address.listen()
    except listening.CannotListenError as error:
        _fail(str(error))
    access = Access(auth_token, address.is_loopback)
    with listener:
        live_bot = LiveBot(lambda: load_bot(config, domain or ()))
        new_store = _store_factory(live_bot.bot, database, retention_days)
        announce = typer.echo if log_format is LogFormat.TEXT else logging.getLogger(__name__).info
        announce(_banner(live_bot.bot, listening.url_of(listener, tls), bool(auth_token)))
        meters = Meters(workers)
        max_bytes = max_request_mb * MEGABYTE
        processes.run(
            lambda index: create_app(
                Worker(live_bot, new_store(), Meter(meters, index)), access, max_bytes, studio_token
            ),
            listener,
            tls,
            workers,
        )


def _check_tokens(auth_token: str | None, studio_token: str | None) -> None:
    for option, token in (("--auth-token", auth_token), ("--studio-token", studio_token)):
        if token is not None and not token.strip():
            _fail(f"The {option} is empty. Give a secret, or leave the option out.")
    if studio_token and studio_token == auth_token:
        _fail("The --studio-token is the same as Rasa's --auth-token. Give it a secret of its own.")


def _store_factory(bot: "Bot", url: str | None, days: int) -> "Callable[[], Store | None]":
    """Each worker makes its own store, once this has migrated the database or refused it."""
    if bot.config.path is None and not url:
        return lambda: None
    from nlg_server.service.storage import open_database, prepare_for_serving
    from nlg_server.store.store import Store

    database = open_database(bot.config, url)
    prepare_for_serving(database)
    return lambda: Store(database, days)


def _fail(message: str) -> NoReturn:
    typer.echo(message, err=True)
    raise typer.Exit(1)


def _banner(bot: "Bot", url: str, has_token: bool) -> str:
    files = bot.domain.files
    source = files[0] if len(files) == 1 else f"{len(files)} files"
    canned = f"{len(bot.domain.responses)} from {source}"
    if not files:
        canned = "none, so Rasa's other responses go unsaid. Name the bot's domain with -d."
    generated = f"{', '.join(bot.config.tasks)} from {bot.config.path}"
    lines = [
        f"Listening on {url}",
        f"  Canned responses: {canned}",
        f"  Generated prompts: {generated if bot.config.tasks else 'none'}",
        "In Rasa's endpoints.yml:",
        "  nlg:",
        f"    url: {url}/nlg",
    ]
    return "\n".join([*lines, "    token: ${NLG_AUTH_TOKEN}"] if has_token else lines)

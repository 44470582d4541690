"""The app factory."""

from asyncio import CancelledError
from typing import Any

from sanic import Blueprint, Sanic

from nlg_server.web.access import Access
from nlg_server.web.limits import MEGABYTE
from nlg_server.web.metrics import metric_routes
from nlg_server.web.nlg import nlg_routes
from nlg_server.web.probes import probe_routes
from nlg_server.web.replies import error_reply
from nlg_server.web.studio.routes import page_routes
from nlg_server.web.studio_access import StudioAccess
from nlg_server.web.worker import Worker

App = Sanic[Any, Any]


def create_app(
    worker: Worker, access: Access, max_request_bytes: int, studio_token: str | None = None
) -> App:
    # No SANIC_* variables: those in the environment are meant for Rasa and its action server.
    app: App = Sanic("nlg_server", configure_logging=False, env_prefix=None)
    app.config.update(
        ACCESS_LOG=False,  # URLs hold tokens.
        AUTO_EXTEND=False,
        MOTD=False,
        REQUEST_MAX_SIZE=max_request_bytes,
        REQUEST_BUFFER_SIZE=MEGABYTE,  # Or reading stops and starts for each long tracker.
        GRACEFUL_SHUTDOWN_TIMEOUT=5,
    )
    app.ctx.worker = worker
    for error_type in (Exception, CancelledError):
        app.error_handler.add(error_type, error_reply)

    app.blueprint(nlg_routes(worker, access, max_request_bytes))
    app.blueprint(probe_routes(worker))
    for routes in _guarded_routes(worker):
        # A blueprint silently drops middleware that is a bound method.
        routes.on_request(lambda request: access.admit(request))
        app.blueprint(routes)
    for routes in _studio_routes(worker):
        app.blueprint(StudioAccess(access, studio_token).guard(routes))

    app.before_server_start(lambda _: worker.start())
    app.after_server_stop(lambda _: worker.stop())
    return app


def _guarded_routes(worker: Worker) -> list[Blueprint]:
    """The routes that need the token if there is one, and are otherwise for loopback only."""
    if worker.learner is None:
        return [metric_routes(worker)]
    from nlg_server.web.feedback import feedback_routes

    return [metric_routes(worker), feedback_routes(worker, worker.learner)]


def _studio_routes(worker: Worker) -> list[Blueprint]:
    """All that is under `/api` and `/studio`. Most needs the store, a slow import."""
    if worker.store is None or worker.learner is None:
        return [page_routes(worker)]
    from nlg_server.web.erasure import erasure_routes
    from nlg_server.web.experiments import experiment_routes
    from nlg_server.web.learning import group_routes, rating_routes
    from nlg_server.web.writing import writing_routes

    database, config = worker.store.database, worker.live_bot.bot.config.path
    return [
        page_routes(worker),
        *([writing_routes(config, worker.learner)] if config else []),
        experiment_routes(worker, database),
        erasure_routes(database),
        rating_routes(worker.learner),
        group_routes(worker.learner),
    ]

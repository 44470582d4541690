"""The schema, a module for each area. A change here needs a revision in `migrations/versions`."""

from nlg_server.store.tables import experiments, installation, learning
from nlg_server.store.tables.base import metadata

__all__ = ["experiments", "installation", "learning", "metadata"]

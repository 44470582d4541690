import pytest

from nlg_server.config.loader import load_config
from nlg_server.planning.phrasebook import Phrasebook
from nlg_server.service.bot import load_model
from tests.conftest import ROOT


@pytest.fixture(scope="session")
def model():
    """One n-gram for all damaged configs, since training is the slow part of loading."""
    config = load_config(ROOT / "config/nlg.yml")
    return load_model(config, Phrasebook(config))

import pytest

from scripts.travel_bot import running_bot


@pytest.fixture(scope="package")
def travel_database(tmp_path_factory):
    return f"sqlite:///{tmp_path_factory.mktemp('travel') / 'nlg.db'}"


@pytest.fixture(scope="package")
def travel_bot(rasa_python, travel_database):
    """Real Rasa, its action server and our server."""
    with running_bot(["--database", travel_database]) as bot:
        yield bot

import pytest

from nlg_server.rasa.domain import load_domain


@pytest.fixture
def domain_of(tmp_path):
    def load(text):
        (tmp_path / "domain.yml").write_text(text)
        return load_domain([tmp_path / "domain.yml"])

    return load

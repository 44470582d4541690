import pytest


@pytest.fixture(scope="session")
def greeting_domain(tmp_path_factory):
    path = tmp_path_factory.mktemp("greeting") / "domain.yml"
    path.write_text("responses:\n  utter_hi:\n  - text: Hi {name}\n")
    return path

import os
from pathlib import Path

import pytest
from hypothesis import settings

pytest_plugins = ["tests.postgresql", "tests.databases"]

ROOT = Path(__file__).parent.parent

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def reference_data():
    """The folder of public data that is kept outside the project."""
    folder = Path(os.environ.get("NLG_REFERENCE_DATA", ROOT.parent / "shared"))
    if not folder.is_dir():
        pytest.skip(f"no reference data at {folder}; set NLG_REFERENCE_DATA")
    return folder


@pytest.fixture(scope="session")
def rasa_python():
    """The interpreter of Rasa's own environment."""
    if not (ROOT / ".venv-rasa" / "installed").exists():
        missing = pytest.fail if os.environ.get("CI") else pytest.skip
        missing("Rasa is not installed; run `make install-rasa`")
    return ROOT / ".venv-rasa" / "bin" / "python"

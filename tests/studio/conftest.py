import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests import hotel
from tests.servers import running_server
from tests.studio.pages import CONFIG

# A page that waits on a busy machine is not a broken one.
expect.set_options(timeout=20_000)


@pytest.fixture(scope="package")
def browser():
    chromium = shutil.which("chromium")
    if not chromium:
        missing = pytest.fail if os.environ.get("CI") else pytest.skip
        missing("there is no `chromium` on PATH")
    flags = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=flags)


@pytest.fixture
def config(tmp_path):
    hotel.save(tmp_path / "domain.yml", hotel.domain())
    (tmp_path / "nlg.yml").write_text(CONFIG, encoding="utf-8")
    return tmp_path / "nlg.yml"


@pytest.fixture
def server(config):
    with running_server("-c", config) as running:
        yield running
        assert "Traceback" not in running.log


@pytest.fixture
def page(browser):
    """It fails the test on a script's error, a breach of the policy, or an outside request."""
    faults = []
    with browser.new_context(viewport={"width": 1366, "height": 768}) as context:
        page = context.new_page()
        page.on("pageerror", faults.append)
        page.on("console", lambda line: "Content Security" in line.text and faults.append(line))
        page.on("request", lambda sent: "//127.0.0.1:" in sent.url or faults.append(sent.url))
        yield page
    assert faults == []

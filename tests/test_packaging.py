"""The package, installed outside the checkout with none of the development tools."""

import os
import re
import shutil
import subprocess
import sys
from urllib.parse import urljoin
from zipfile import ZipFile

import pytest
import yaml

from tests import hotel
from tests.conftest import ROOT
from tests.scrapes import scrape
from tests.servers import running_server


def run(*command, cwd=ROOT, **variables):
    done = subprocess.run(
        command, cwd=cwd, env=os.environ | variables, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr


@pytest.fixture(scope="module")
def uv():
    found = shutil.which("uv") or shutil.which("uv", path=ROOT / ".tools/uv/bin")
    if found is None:
        give_up = pytest.fail if os.environ.get("CI") else pytest.skip
        give_up("uv is not installed; run `make install`")
    return found


@pytest.fixture(scope="module")
def wheel(uv, tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    run(uv, "build", "--wheel", "--python", sys.executable, "--out-dir", folder)
    return next(folder.glob("*.whl"))


@pytest.fixture
def git_url(tmp_path_factory):
    """Of a new repository, since the checkout's own lacks what is not yet committed."""
    if shutil.which("git") is None:
        pytest.skip("git is not installed")
    folder = tmp_path_factory.mktemp("repository")
    shutil.copytree(ROOT / "nlg_server", folder / "nlg_server")
    for name in (".gitignore", "pyproject.toml", "README.md"):
        shutil.copy(ROOT / name, folder)
    author = ("-c", "user.name=Test", "-c", "user.email=test@example.com")
    for arguments in (["init"], ["add", "."], [*author, "commit", "-m", "Add all"]):
        run("git", *arguments, cwd=folder, GIT_CONFIG_GLOBAL=os.devnull)
    return f"git+{folder.as_uri()}"


@pytest.fixture(params=["wheel", "git_url"])
def program(request, uv, tmp_path_factory):
    """The locked dependencies come from uv's cache, so KenLM is not compiled again."""
    source, environment = request.getfixturevalue(request.param), tmp_path_factory.mktemp("venv")
    only_dependencies = ("--frozen", "--no-dev", "--no-install-project", "--python", sys.executable)
    run(uv, "sync", *only_dependencies, UV_PROJECT_ENVIRONMENT=str(environment))
    run(uv, "pip", "install", "--no-deps", "--python", environment / "bin/python", source)
    return environment / "bin/nlg-server"


def test_the_wheel_holds_every_file_of_the_package(wheel):
    files = (path for path in (ROOT / "nlg_server").rglob("*") if path.is_file())
    wanted = {str(path.relative_to(ROOT)) for path in files if "__pycache__" not in path.parts}
    with ZipFile(wheel) as archive:
        assert wanted - set(archive.namelist()) == set()


def test_the_installed_program_drafts_and_serves_a_bot(program, tmp_path):
    hotel.save(tmp_path / "domain.yml", hotel.domain())
    run(program, "init", "-d", "domain.yml", "-o", "nlg.yml", cwd=tmp_path)
    with running_server("-c", "nlg.yml", cwd=tmp_path, program=program) as server:
        events = [{"event": "user"}, {"event": "slot", "name": "city", "value": "Oslo"}]
        tracker = {"slots": {"city": "Oslo"}, "events": events}
        asking = {"response": "utter_ask_nights", "tracker": tracker}
        assert any("Oslo" in server.reply(asking)["text"] for _ in range(50))
        assert scrape(server)["nlg_replies_total", "generated"] > 0

        page = server.http.get("/studio", follow_redirects=True).raise_for_status()
        links = re.findall(r'(?:src|href)="([^"#:]+)"', page.text)
        assert links
        for link in links:
            server.http.get(urljoin(page.url.path, link)).raise_for_status()
        assert server.http.get("/api/groups").json()


def test_no_secret_of_the_compose_file_has_a_default():
    services = yaml.safe_load((ROOT / "compose.yml").read_text())["services"]
    secrets = [
        value
        for service in services.values()
        for name, value in service["environment"].items()
        if re.search("TOKEN|PASSWORD", name)
    ]
    assert secrets
    assert [each for each in secrets if not re.fullmatch(r"\$\{\w+:\?[^}]+\}", each)] == []

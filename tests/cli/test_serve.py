import socket
import ssl
import subprocess
import sys

import pytest

from nlg_server.web.listening import Address
from tests.rasa.requests import body
from tests.servers import NLG_SERVER, running_server


@pytest.fixture
def domain(tmp_path):
    (tmp_path / "domain.yml").write_text("responses: {utter_hi: [{text: Hi}]}")
    return tmp_path / "domain.yml"


def refusal(folder, *arguments):
    command = [NLG_SERVER, "serve", "-p", "0", *map(str, arguments)]
    run = subprocess.run(command, cwd=folder, capture_output=True, text=True, timeout=60)
    assert run.returncode == 1
    assert "Traceback" not in run.stderr
    return run.stderr


def test_with_no_option_it_serves_the_default_config_on_loopback(tmp_path, domain):
    (tmp_path / "config").mkdir()
    (tmp_path / "config/nlg.yml").write_text("domain: ../domain.yml")
    with running_server(cwd=tmp_path) as server:
        assert server.url.startswith("http://127.0.0.1:")
        assert f"url: {server.url}/nlg" in server.log
        assert server.reply(body("utter_hi"))["text"] == "Hi"


def test_options_come_from_the_environment(domain):
    with running_server(env={"NLG_DOMAIN": str(domain), "NLG_MAX_REQUEST_MB": "1"}) as server:
        assert server.reply(body("utter_hi"))["text"] == "Hi"
        assert server.http.post("/nlg", content=" " * 2**21).status_code == 413


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        ([], "name a config with -c"),
        (["-c", "domain.yml"], "domain.yml:1: "),
        (["-d", "missing.yml"], "missing.yml: The file cannot be read"),
        (["-d", "domain.yml", "-i", "0.0.0.0"], "--auth-token"),
        (["-d", "domain.yml", "--auth-token", ""], "empty"),
        (["-d", "domain.yml", "--ssl-keyfile", "domain.yml"], "need --ssl-certificate"),
        (["-d", "domain.yml", "--ssl-certificate", "domain.yml"], "TLS files cannot be used"),
    ],
)
def test_it_says_why_it_cannot_start(domain, arguments, expected):
    assert expected in refusal(domain.parent, *arguments)


def test_a_port_in_use_is_named(domain):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert f"Port {port} is in use" in refusal(domain.parent, "-d", domain, "-p", port)


@pytest.mark.parametrize(
    ("interface", "loopback"),
    [("localhost", True), ("::1", True), ("0.0.0.0", False), ("::", False)],
)
def test_which_interfaces_are_loopback(interface, loopback):
    assert Address.resolve(interface, 0).is_loopback is loopback


def test_tls_with_a_protected_key(tmp_path, domain):
    certificate, key = tmp_path / "cert.pem", tmp_path / "key.pem"
    make = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -subj /CN=test"
    make += f" -addext subjectAltName=IP:127.0.0.1 -passout pass:word -out {certificate.name}"
    subprocess.run([*make.split(), "-keyout", key], cwd=tmp_path, check=True, capture_output=True)
    arguments = ["-d", domain, "--ssl-certificate", certificate, "--ssl-keyfile", key]
    assert "--ssl-password" in refusal(tmp_path, *arguments)
    trust = ssl.create_default_context(cafile=certificate)
    with running_server(*arguments, "--ssl-password", "word", verify=trust) as server:
        assert server.url.startswith("https://")
        assert server.reply(body("utter_hi"))["text"] == "Hi"


def test_help_imports_nothing_slow():
    script = "import sys, nlg_server.cli.main; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert not {"sanic", "yaml", "numpy", "kenlm", "sqlalchemy", "jinja2"} & set(loaded)

"""The reference lists what the code has, no more and no less, and every link leads somewhere."""

import re
from dataclasses import asdict
from itertools import product
from pathlib import Path

import pytest
import typer

from nlg_server.cli.main import app
from nlg_server.config import loader
from nlg_server.config.located_yaml import parse_yaml
from nlg_server.config.reader import Reader
from nlg_server.config.schema import Config, Phrase
from nlg_server.service.bot import load_bot
from nlg_server.service.metrics import METRICS
from nlg_server.service.reloading import LiveBot
from nlg_server.store.store import Store
from nlg_server.web.access import Access
from nlg_server.web.app import create_app
from nlg_server.web.worker import Worker
from tests.conftest import ROOT
from tests.learning import travel_config
from tests.markdown import anchors, code_spans, links, sections, table_rows

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
REFERENCE = sections((ROOT / "docs/reference.md").read_text(encoding="utf-8"), level=2)
EVERY_MAPPING = """
tasks:
  TASK:
    slots: {SLOT: {question: "When?"}}
    patterns: [{text: "When?", ask: SLOT}]
responses: {RESPONSE: {task: TASK, intention: confirm}}
grammar: {RULE: [{text: Fine}]}
covering_verbs: [{verb: move, covers: {"leave {place}": from}}]
covering_subjects: [{subject: we, covers: [you, I]}]
feedback: {intents: {INTENT: {entity: score}}}
evolution: {}
experiments: {}
"""


def commands(group, prefix=""):
    for name, command in group.commands.items():
        if hasattr(command, "commands"):
            yield from commands(command, f"{prefix}{name} ")
        else:
            yield prefix + name, command


def real_options(command):
    """The variable and the default, by the option's spellings."""
    return {
        tuple(each.opts): (
            each.envvar or "",
            "" if each.default is None or each.default is False else str(each.default),
        )
        for each in command.params
        if each.param_type_name == "option"
    }


def listed_options(section):
    return {
        tuple(code_spans(row["Option"])): tuple(
            row.get(column, "").strip("`") for column in ("Variable", "Default")
        )
        for row in table_rows(section)
    }


def test_commands_and_their_options():
    listed = sections(REFERENCE["Commands"], level=3)
    shared = listed_options(listed.pop("Shared options"))
    real = dict(commands(typer.main.get_command(app)))
    assert listed.keys() == real.keys()
    for name, section in listed.items():
        named = code_spans("".join(re.findall("Shared options: (.+)", section)))
        taken = {flags: rest for flags, rest in shared.items() if flags[0] in named}
        assert len(taken) == len(named), name
        assert listed_options(section) | taken == real_options(real[name]), name


def nodes(node, path=""):
    yield node, path
    for key, child in node.entries.items():
        yield from nodes(child, f"{path}{key}.")
    for child in node.value if isinstance(node.value, list) else ():
        yield from nodes(child, path)


@pytest.fixture
def accepted_keys(monkeypatch):
    """Those that the loader itself allows, as it reads a config with a mapping of each kind."""
    root = parse_yaml(EVERY_MAPPING, Path("nlg.yml"))
    paths = {id(node): path for node, path in nodes(root)}
    accepted, check_keys = set(), Reader.check_keys

    def note_keys(read, node, keys, required=()):
        assert id(node) in paths, f"EVERY_MAPPING lacks the mapping that takes {keys}"
        accepted.update(paths[id(node)] + key for key in keys)
        return check_keys(read, node, keys, required)

    monkeypatch.setattr(loader, "parse_yaml", lambda *_: root)
    monkeypatch.setattr(Reader, "check_keys", note_keys)
    loader.read_config(EVERY_MAPPING, Path("nlg.yml"))
    return accepted


def real_default(key):
    if key.endswith(".weight"):
        return Phrase("", None).weight
    value = asdict(Config())
    for part in key.split("."):
        value = (value or {}).get(part)
    return value if isinstance(value, int | float) else None


def test_config_keys_and_their_defaults(accepted_keys):
    listed = {
        row["Key"].strip("`"): float(row["Default"].strip("`")) if row["Default"] else None
        for row in table_rows(REFERENCE["Config keys"])
    }
    assert listed == {key: real_default(key) for key in accepted_keys}


def spellings(part):
    """`<kind:ratings|pairs>` is two paths, and any other parameter is `*`."""
    if not part.startswith("<"):
        return [part]
    return part.partition(":")[2].rstrip(">").split("|") if "|" in part else ["*"]


@pytest.mark.parametrize("database_option", ["sqlite"], indirect=True)
def test_routes(tmp_path, database):
    config = travel_config(tmp_path)
    worker = Worker(LiveBot(lambda: load_bot(config, ())), Store(database))
    server = create_app(worker, Access(), max_request_bytes=1)
    server.unregister_app(server)
    real = {
        f"{method} /{'/'.join(parts)}"
        for route in server.router.routes
        for method in route.methods - {"HEAD"}
        for parts in product(*map(spellings, route.path.split("/")))
    }
    listed = (row["Route"].strip("`") for row in table_rows(REFERENCE["HTTP routes"]))
    assert {re.sub("/[A-Z]+", "/*", route) for route in listed} == real


def label_words(metric):
    """Each label, then its values. A histogram's buckets are not listed."""
    columns = zip(metric.labels, zip(*metric.cells, strict=True), strict=True)
    words = [word for label, values in columns for word in (label, *dict.fromkeys(values))]
    return [] if metric.kind == "histogram" else words


def test_metrics_and_their_labels():
    listed = {
        row["Metric"].strip("`"): (row["Type"], code_spans(row["Labels"]))
        for row in table_rows(REFERENCE["Metrics"])
    }
    assert listed == {metric.name: (metric.kind, label_words(metric)) for metric in METRICS}


def resolves(link, page):
    path, _, anchor = link.partition("#")
    target = page.parent / path if path else page
    if not (target.exists() and target.resolve().is_relative_to(ROOT.resolve())):
        return False
    return not anchor or anchor in anchors(target.read_text(encoding="utf-8"))


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_relative_links_and_anchors(page):
    relative = (link for link in links(page.read_text(encoding="utf-8")) if ":" not in link)
    assert [link for link in relative if not resolves(link, page)] == []


def test_nothing_says_to_install_the_project_by_name():
    """It is on no registry, so the name would find nothing or a stranger's package."""
    by_name = re.compile(r"""(install|uv add|uvx)( -\S+)* ['"]?nlg[-_]server(?!\S* ?@|/)""")
    files = [*PAGES, *(ROOT / "nlg_server").rglob("*.py")]
    assert [file for file in files if by_name.search(file.read_text(encoding="utf-8"))] == []

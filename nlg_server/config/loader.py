"""Read a config file into a `Config`, or raise every problem in it at once."""

import re
from collections.abc import Mapping
from pathlib import Path

from nlg_server.config.errors import ConfigError, Location
from nlg_server.config.experiments import read_experiments
from nlg_server.config.learning import read_evolution, read_feedback
from nlg_server.config.located_yaml import Node, parse_yaml, read_text
from nlg_server.config.reader import PHRASE_KEYS, Reader
from nlg_server.config.schema import (
    Config,
    CoveringSubjectConfig,
    CoveringVerbConfig,
    Intention,
    Kind,
    PatternConfig,
    Phrase,
    ResponseConfig,
    SlotConfig,
    TaskConfig,
)

SECTIONS = (
    "domain",
    "corpus",
    "model",
    "language",
    "tasks",
    "responses",
    "grammar",
    "covering_verbs",
    "covering_subjects",
    "feedback",
    "evolution",
    "experiments",
)
_RULE_NAME = re.compile(r"[A-Z][A-Z0-9_]+")


def load_config(path: Path) -> Config:
    return read_config(read_text(path), path)


def read_config(text: str, path: Path) -> Config:
    """The config that `text` would be if it were saved at `path`."""
    root = parse_yaml(text, path)
    read = Reader(text, path)
    if root.value is None:
        read.report(Location(path, 1), "The config is empty.", "Start with `domain:` or `tasks:`.")
    read.check_keys(root, SECTIONS)
    tasks = {entry[0]: _task(read, *entry) for entry in read.named(root["tasks"], "tasks by name")}
    config = Config(
        path=path,
        domain=read.paths(root["domain"]),
        corpus=read.paths(root["corpus"]),
        model=read.path(root["model"]),
        language=_language(read, root["language"]),
        tasks=tasks,
        responses=_responses(read, root["responses"], tasks),
        grammar=_grammar(read, root["grammar"]),
        covering_verbs=_covering_verbs(read, root["covering_verbs"]),
        covering_subjects=_covering_subjects(read, root["covering_subjects"]),
        feedback=read_feedback(read, root["feedback"]),
        evolution=read_evolution(read, root["evolution"]),
        experiments=read_experiments(read, root["experiments"], tasks),
    )
    if read.problems:
        problems = dict.fromkeys(read.problems)
        raise ConfigError(*sorted(problems, key=lambda problem: problem.where.line or 0))
    return config


def _language(read: Reader, node: Node) -> str | None:
    language = read.text(node)
    if language is None:
        return None
    from babel import Locale, UnknownLocaleError  # Slow to import, and most configs name none.

    try:
        return str(Locale.parse(language.replace("-", "_")))
    except (ValueError, UnknownLocaleError):
        remedy = "Use a code such as `en`, `en_GB` or `de`."
        read.report(node.where, f"Unknown language `{language}`.", remedy)
        return None


def _task(read: Reader, name: str, where: Location, node: Node) -> TaskConfig:
    if read.check_keys(node, ("slots", "patterns")) and not node["slots"].value:
        read.report(where, f"Task `{name}` has no slots.", "List them under `slots:`.")
    slots = {entry[0]: _slot(read, *entry) for entry in read.named(node["slots"], "slots by name")}
    patterns = (_pattern(read, item, slots) for item in node["patterns"].items)
    return TaskConfig(name, where, slots, tuple(filter(None, patterns)))


def _slot(read: Reader, name: str, where: Location, node: Node) -> SlotConfig:
    statement = node["statement"]
    well_formed = read.check_keys(node, ("question", "statement", "kind", "help", "wording"))
    if well_formed and not (statement.items or node["question"].items):
        remedy = "Add a `question`, or a `statement` if it is only ever said."
        read.report(where, f"Slot `{name}` has no sentence.", remedy)
    by_value = _is_by_value(statement)
    return SlotConfig(
        name,
        where,
        kind=read.choice(node["kind"], "kind", Kind),
        statements=() if by_value else read.sentences(statement),
        statements_by_value=_statements_by_value(read, statement) if by_value else {},
        questions=read.sentences(node["question"]),
        help=read.sentences(node["help"]),
        wording=read.phrases(node["wording"]),
    )


def _is_by_value(statement: Node) -> bool:
    """Whether a mapping lists values, unlike `{text: ..., weight: 2}` or an unquoted `{slot}`."""
    entries = statement.entries
    is_phrase = all(key in PHRASE_KEYS for key in entries)
    return not is_phrase and any(value.value is not None for value in entries.values())


def _statements_by_value(read: Reader, node: Node) -> dict[str, tuple[Phrase, ...]]:
    statements: dict[str, tuple[Phrase, ...]] = {}
    for value, where, sentences in read.named(node, "statements by value"):
        if value.lower() in statements:
            read.report(where, f"`{value}` is given twice: case is ignored.", "Keep one.")
        statements[value.lower()] = read.sentences(sentences)
    return statements


def _pattern(read: Reader, node: Node, slots: Mapping[str, SlotConfig]) -> PatternConfig | None:
    phrase = read.phrase(node, other_keys=("ask", "intention"))
    asks = read.names(node["ask"], "slot", slots)
    intention = read.choice(node["intention"], "intention", Intention)
    has_ask = bool(node["ask"].items)
    if has_ask and intention not in (None, Intention.REQUEST):
        message = f"A pattern with `ask` is a request, so its intention cannot be `{intention}`."
        read.report(node.where, message, "Remove `ask` or `intention`.")
    elif phrase and not has_ask and node["intention"].value in (None, Intention.REQUEST):
        remedy = "Beside its `text`, add `ask: SLOT`, `intention: confirm` or `intention: inform`."
        read.report(node.where, "The pattern does not say what it is for.", remedy)
    return PatternConfig(phrase, intention or Intention.REQUEST, asks) if phrase else None


def _responses(
    read: Reader, section: Node, tasks: Mapping[str, TaskConfig]
) -> dict[str, ResponseConfig]:
    responses = {}
    for name, where, node in read.named(section, "responses by name"):
        keys = ("task", "intention", "slots", "question")
        read.check_keys(node, keys, required=("task", "intention"))
        task = read.name(node["task"], "task", tasks)
        intention = read.choice(node["intention"], "intention", Intention)
        slots = read.names(node["slots"], "slot", tasks[task].slots) if task else ()
        questions = read.phrases(node["question"])
        if questions and intention not in (None, Intention.CONFIRM):
            remedy = "Remove it, or make the `intention` `confirm`."
            read.report(node["question"].where, "Only a confirmation has a `question`.", remedy)
        if task and intention:
            responses[name] = ResponseConfig(name, where, task, intention, slots, questions)
    return responses


def _grammar(read: Reader, section: Node) -> dict[str, tuple[Phrase, ...]]:
    rules = {}
    for name, where, node in read.named(section, "rules by name"):
        if not _RULE_NAME.fullmatch(name):
            remedy = "Use two or more of A to Z, digits and underscores, as in `THANK_YOU`."
            read.report(where, f"The rule name `{name}` is not a word in capitals.", remedy)
        if not node.items:
            read.report(where, f"Rule `{name}` has no phrases.", "Give it one, or a list.")
        rules[name] = read.phrases(node)
    return rules


def _covering_verbs(read: Reader, section: Node) -> tuple[CoveringVerbConfig, ...]:
    verbs = []
    for node in section.items:
        read.check_keys(node, ("verb", "covers"), required=("verb", "covers"))
        covers = {
            phrase: read.text(preposition) or ""
            for phrase, _, preposition in read.named(node["covers"], "`phrase: preposition` pairs")
        }
        verbs.append(CoveringVerbConfig(node.where, read.text(node["verb"]) or "", covers))
    return tuple(verbs)


def _covering_subjects(read: Reader, section: Node) -> tuple[CoveringSubjectConfig, ...]:
    subjects = []
    for node in section.items:
        read.check_keys(node, ("subject", "covers"), required=("subject", "covers"))
        subject = read.text(node["subject"]) or ""
        subjects.append(CoveringSubjectConfig(node.where, subject, read.texts(node["covers"])))
    return tuple(subjects)

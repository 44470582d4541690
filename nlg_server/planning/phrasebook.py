"""A config's sentences, grammar and coverings, checked and joined with the built-in English."""

from collections.abc import Iterator
from functools import cache
from pathlib import Path

from nlg_server.config.errors import ConfigError, Problem
from nlg_server.config.loader import load_config
from nlg_server.config.schema import Config, Phrase
from nlg_server.planning.english.covering import Coverings
from nlg_server.planning.goals import closer_of
from nlg_server.planning.tasks import Task, phrases_of, read_task, task_problems, wording_concept
from nlg_server.realization.corpus import ModelSource
from nlg_server.realization.grammar import Grammar
from nlg_server.realization.symbols import Attribute, read_symbols


@cache
def built_in() -> Config:
    return load_config(Path(__file__).parent / "english" / "built_in.yml")


class Phrasebook:
    def __init__(self, config: Config) -> None:
        self._config = config
        problems = [problem for task in config.tasks.values() for problem in task_problems(task)]
        problems += _rule_problems(config)
        if problems:
            raise ConfigError(*problems)
        self.tasks = {name: read_task(each, config.language) for name, each in config.tasks.items()}
        self._english = any(task.english for task in self.tasks.values())
        wordings = {
            # A value may also arrive as plain text, with no parts.
            wording_concept(task.name, slot.name): slot.wording
            + _unless_written(Phrase(f"{{{slot.name}}}", slot.where), slot.wording)
            for task in config.tasks.values()
            for slot in task.slots.values()
            if slot.wording
        }
        responses = config.responses.values()
        self._closers = {closer_of(each): each.questions for each in responses if each.questions}
        defaults = built_in().grammar if self._english else {}
        self.grammar = Grammar({**defaults, **config.grammar, **wordings, **self._closers})
        if undefined := [
            one for phrase in self._phrases() for one in self.grammar.undefined(phrase)
        ]:
            raise ConfigError(*undefined)
        self.coverings = Coverings(
            (*config.covering_verbs, *built_in().covering_verbs),
            (*config.covering_subjects, *built_in().covering_subjects),
        )

    @property
    def own_concepts(self) -> frozenset[str]:
        """The designer's rules for parts of sentences, as against openers and closers."""
        return frozenset(self._config.grammar.keys() - built_in().grammar.keys())

    def concepts(self, task: Task) -> frozenset[str]:
        """The rules that may open and close this task's prompts."""
        defaults = built_in().grammar if task.english else ()
        return frozenset((*self._config.grammar, *self._closers, *defaults))

    def model_source(self) -> ModelSource:
        return ModelSource(
            corpus=self._config.corpus,
            sentences=tuple(phrase.text for phrase in self._phrases()),
            grammar=self.grammar,
            classes={
                slot: kind.value
                for task in self.tasks.values()
                for slot, kind in task.kinds.items()
            },
            english=self._english,
        )

    def _phrases(self) -> Iterator[Phrase]:
        for task in self._config.tasks.values():
            for slot in task.slots.values():
                yield from phrases_of(slot)
            yield from (pattern.phrase for pattern in task.patterns)


def _unless_written(phrase: Phrase, written: tuple[Phrase, ...]) -> tuple[Phrase, ...]:
    return () if any(phrase.text in each.text for each in written) else (phrase,)


def _rule_problems(config: Config) -> Iterator[Problem]:
    slots = {slot for task in config.tasks.values() for slot in task.slots}
    rules = (*config.grammar.values(), *(each.questions for each in config.responses.values()))
    for phrase in (phrase for phrases in rules for phrase in phrases):
        for symbol in read_symbols(phrase.text):
            if isinstance(symbol, Attribute) and symbol.slot not in slots:
                message = f"{{{symbol.slot}}} is no slot of any task."
                yield Problem(phrase.where, message, "Check its spelling, or add the slot.")

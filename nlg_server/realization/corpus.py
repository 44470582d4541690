"""What an n-gram is trained on, and the lines that the trainer sees of it."""

import hashlib
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path

from nlg_server.config.errors import ConfigError, Location, Problem
from nlg_server.realization.grammar import Grammar
from nlg_server.realization.ngram import token_of
from nlg_server.realization.parsing import Parser
from nlg_server.realization.symbols import read_symbols, write_symbols

BUILT_IN_CORPUS = Path(__file__).parent / "data" / "corpus.txt"
LONGEST_LINE = 10_000
_FORMAT_VERSION = 1
_LINES_PER_REPORT = 20_000

Progress = Callable[[int], None]
"""Is told, now and then, how many lines have been read."""


@dataclass(frozen=True, slots=True)
class ModelSource:
    corpus: tuple[Path, ...]
    sentences: tuple[str, ...]
    """The designer's own."""
    grammar: Grammar
    classes: Mapping[str, str]
    """Each slot's kind."""
    english: bool

    @property
    def files(self) -> tuple[Path, ...]:
        return (BUILT_IN_CORPUS, *self.corpus) if self.english else self.corpus

    def fingerprint(self) -> str:
        rules = {
            name: [write_symbols(rule.symbols) for rule in alternatives]
            for name, alternatives in self.grammar.rules.items()
        }
        settings = (_FORMAT_VERSION, self.sentences, rules, dict(self.classes))
        digest = hashlib.blake2b(ascii(settings).encode(), digest_size=10)
        for path in self.files:
            try:
                with path.open("rb") as file:
                    digest.update(hashlib.file_digest(file, "sha1").digest())
            except OSError as error:
                message = f"The corpus cannot be read: {error.strerror}."
                raise ConfigError(Problem(Location(path), message, "Check its path.")) from None
        return digest.hexdigest()

    def parsed_lines(self, progress: Progress | None = None) -> Iterator[list[list[str]]]:
        """Each line's tokens: as words, and then at each level of its parse."""
        parser = Parser(self.grammar)
        for number, line in enumerate(self._lines(), 1):
            symbols = read_symbols(line)
            yield [
                [token_of(symbol, self.classes) for symbol in level]
                for level in (symbols, *parser.levels(symbols, number))
            ]
            if progress and number % _LINES_PER_REPORT == 0:
                progress(number)

    def _lines(self) -> Iterator[str]:
        yield from self.sentences
        for path in self.files:
            yield from _sentences_in(path)


def _sentences_in(path: Path) -> Iterator[str]:
    try:
        with path.open(encoding="utf-8-sig") as file:
            for number, line in enumerate(file, 1):
                if len(line) > LONGEST_LINE or "\0" in line:
                    message = f"The line is not text, or has over {LONGEST_LINE:,} characters."
                    remedy = "Save the corpus as UTF-8, with a sentence a line."
                    raise ConfigError(Problem(Location(path, number), message, remedy))
                if (text := line.strip()) and not text.startswith("#"):
                    yield text
    except UnicodeDecodeError:
        problem = Problem(Location(path), "The corpus is not UTF-8 text.", "Save it as UTF-8.")
        raise ConfigError(problem) from None

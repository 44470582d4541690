from pathlib import Path

from nlg_server.config.errors import Location
from nlg_server.config.schema import Phrase
from nlg_server.realization.corpus import ModelSource
from nlg_server.realization.grammar import Grammar


def grammar_of(**rules):
    """Alternatives are texts or (text, weight). The nth rule stands on line n."""
    return Grammar(
        {
            name: [
                Phrase(text, Location(Path("nlg.yml"), line), weight)
                for text, weight in ((e, 1.0) if isinstance(e, str) else e for e in alternatives)
            ]
            for line, (name, alternatives) in enumerate(rules.items(), 1)
        }
    )


def source_of(sentences=(), grammar=None, classes=None, corpus=(), english=False):
    return ModelSource(corpus, tuple(sentences), grammar or grammar_of(), classes or {}, english)

"""The domain's own answer to a request: the one that Rasa would have given by itself."""

from collections.abc import Mapping, Sequence
from random import Random
from typing import Any

import msgspec

from nlg_server.config.errors import ConfigError, Problem
from nlg_server.rasa.conditions import compile_condition
from nlg_server.rasa.domain import Domain
from nlg_server.rasa.protocol import NlgRequest
from nlg_server.rasa.templates import (
    Template,
    TemplateError,
    Values,
    compile_format,
    compile_jinja,
    compile_part,
    with_holes,
)
from nlg_server.rasa.translations import languages_of, translated
from nlg_server.rasa.variations import Variation, protocol_carries

PRO_ERROR_RESPONSE = "utter_internal_error_rasa"
"""What Rasa Pro says when none of a response's variations fits."""

_FILLED_PARTS = ("text", "image", "custom", "buttons", "attachment", "quick_replies")


class CannedAnswer(msgspec.Struct):
    message: dict[str, Any]
    """The caller's own dict, empty for nothing to say. The parts inside it may be shared."""
    specific: bool
    """It was written for this condition, channel or language, and so wins over generation."""


class CannedResponses:
    def __init__(self, domain: Domain) -> None:
        self._responses: dict[str, _Response] = {}
        problems: list[Problem] = []
        for name, variations in domain.responses.items():
            compiled = []
            for variation in variations:
                try:
                    compiled.append(_CompiledVariation(variation))
                except TemplateError as error:
                    message = f"A template or condition of `{name}` does not parse: {error}."
                    problems.append(Problem(variation.where, message, "Correct its syntax."))
            self._responses[name] = _Response(compiled)
        if problems:
            raise ConfigError(*problems)

    def answer(self, request: NlgRequest, random: Random) -> CannedAnswer:
        response = self._responses.get(request.response)
        if response is None:
            return CannedAnswer({}, False)
        slots, channel = request.tracker.slots, request.channel_name
        eligible = response.eligible(channel, slots)
        if not eligible and (response := self._responses.get(PRO_ERROR_RESPONSE)):
            eligible = response.eligible(channel, slots)
        if not eligible:
            return CannedAnswer({}, False)
        language = slots.get("language")
        if not isinstance(language, str):
            language = None
        if len(eligible) > 1:
            eligible = _preferred(eligible, request.values, language)
        variation = eligible[int(random.random() * len(eligible))]
        message = variation.messages.get(language) or variation.messages[None]
        values = request.values
        if variation.is_jinja:
            values = {"context": request.tracker.flow_context()} | values
        specific = variation.is_specific or language in variation.text_languages
        return CannedAnswer(message.fill(values), specific)


class _CompiledVariation:
    def __init__(self, variation: Variation) -> None:
        parts, condition = variation.parts, variation.condition
        metadata, translation = parts.get("metadata"), parts.get("translation")
        self.channel = variation.channel
        self.holds = None if condition is None else compile_condition(condition)
        self.is_specific = self.holds is not None or self.channel is not None
        self.is_jinja = isinstance(metadata, dict) and metadata.get("template") == "jinja"
        self.text_languages = frozenset(translation if isinstance(translation, dict) else ())
        self.messages = {
            language: self._compile(translated(parts, language))
            for language in (None, *languages_of(parts))
        }
        self.names = self.messages[None].names

    def _compile(self, parts: Mapping[str, Any]) -> Template:
        compile_text = compile_jinja if self.is_jinja else compile_format
        message = with_holes(
            {
                key: compile_part(part, compile_text) if key in _FILLED_PARTS else part
                for key, part in parts.items()
                if protocol_carries(key, part)
            }
        )
        return message if isinstance(message, Template) else Template(lambda _: message.copy())


class _Response:
    """Variations in Rasa's order of choice: the channel's before the rest, conditional first."""

    def __init__(self, variations: Sequence[_CompiledVariation]) -> None:
        self._conditional: dict[str | None, list[_CompiledVariation]] = {}
        self._default: dict[str | None, list[_CompiledVariation]] = {}
        for variation in variations:
            by_channel = self._conditional if variation.holds else self._default
            by_channel.setdefault(str(variation.channel or "") or None, []).append(variation)

    def eligible(self, channel: str | None, slots: Values) -> Sequence[_CompiledVariation]:
        for key in (channel, None):
            if key in self._conditional:
                matching = [v for v in self._conditional[key] if v.holds and v.holds(slots)]
                if matching:
                    return matching
            if key in self._default:
                return self._default[key]
        return ()


def _preferred(
    variations: Sequence[_CompiledVariation], values: Values, language: str | None
) -> Sequence[_CompiledVariation]:
    """Those in the user's language, and of them those that would print no "None" or `{hole}`."""
    if language:
        variations = [v for v in variations if language in v.text_languages] or variations
    filled = [v for v in variations if not v.names or None not in map(values.get, v.names)]
    return filled or variations

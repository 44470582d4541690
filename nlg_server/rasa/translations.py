"""Rasa Pro's `translation` keys, on a variation's text and on its buttons."""

from collections.abc import Mapping
from typing import Any


def languages_of(parts: Mapping[str, Any]) -> set[str]:
    buttons = parts.get("buttons")
    holders = [parts, *buttons] if isinstance(buttons, list) else [parts]
    return {language for holder in holders for language in _translations(holder)}


def translated(parts: Mapping[str, Any], language: str | None) -> dict[str, Any]:
    """The variation in `language` as far as it has been translated, less its translations."""
    message = {key: part for key, part in parts.items() if key != "translation"}
    if (text := _translations(parts).get(language)) is not None:
        message["text"] = str(text)
    if isinstance(message.get("buttons"), list):
        message["buttons"] = [_translated_button(button, language) for button in parts["buttons"]]
    return message


def _translated_button(button: Any, language: str | None) -> Any:
    if not _translations(button):
        return button
    wording = _translations(button).get(language)
    wording = wording if isinstance(wording, dict) else {}
    return {key: wording.get(key, value) for key, value in button.items() if key != "translation"}


def _translations(holder: Any) -> dict[Any, Any]:
    translations = holder.get("translation") if isinstance(holder, Mapping) else None
    return translations if isinstance(translations, dict) else {}

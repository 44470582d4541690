"""A preview as lines for the terminal."""

import json
import textwrap
from collections.abc import Iterator

import typer

from nlg_server.service.preview.rankings import Explanation, Preview, TreeNode
from nlg_server.service.preview.scenes import Scene

_MARGIN = " " * 10


def preview_lines(preview: Preview, shown: int) -> Iterator[str]:
    yield f"{typer.style(preview.scene.response, bold=True)}  {_scene(preview.scene)}"
    yield _row("canned", preview.canned or "(no text)")
    if preview.canned_because:
        yield f"{_MARGIN}Not generated: {preview.canned_because}."
        return
    yield _row("drawn", preview.served or "")
    for sentence in preview.sentences[:shown]:
        yield _row(_percent(sentence.chance), sentence.text)
        if sentence.explanation:
            yield from (_MARGIN + line for line in _explained(sentence.explanation, sentence.score))
    if rest := preview.sentences[shown:]:
        yield _row(_percent(sum(each.chance for each in rest)), f"({len(rest)} more)")
    for each in preview.rejected:
        score = "" if each.score is None else f", {each.score:.2f}"
        yield _row("rejected", f"{each.text}  ({each.reason}{score})")


def _row(label: str, text: str) -> str:
    return f"{label:>8}  " + text.strip().replace("\n", f"\n{_MARGIN}")


def _percent(chance: float) -> str:
    return f"{chance:.0%}" if chance >= 0.01 else "<1%"


def _scene(scene: Scene) -> str:
    groups: dict[str, list[str]] = {"old": [], "corrected": [], "new": []}
    for slot, value in scene.values.items():
        is_old = slot in scene.old or scene.failures
        group = "corrected" if slot in scene.corrected else "old" if is_old else "new"
        groups[group].append(f"{slot}={json.dumps(value, ensure_ascii=False)}")
    parts = [f"{group}: {' '.join(values)}" for group, values in groups.items() if values]
    parts = parts or ["nothing known"]
    return "; ".join([*parts, f"asked in vain: {scene.failures}"] if scene.failures else parts)


def _explained(explanation: Explanation, score: float) -> Iterator[str]:
    if explanation.tree is None:
        yield "  your own pattern"
    for node in explanation.nodes:
        yield from _tree(node, "  ", "  ")
    yield f"  pattern: {explanation.pattern}"
    terms = ", ".join(f"{name}={value:+.2f}" for name, value in explanation.scores.items())
    yield from textwrap.wrap(f"  score {score:.2f}: {terms}", 88, subsequent_indent="    ")


def _tree(node: TreeNode, first: str, others: str) -> Iterator[str]:
    gave_way = f" ({node.gave_way_from} gave way)" if node.gave_way_from else ""
    yield f"{first}{node.slot or node.operator}{gave_way}: {node.result}"
    for child in node.children:
        branch, trunk = ("└─ ", "   ") if child is node.children[-1] else ("├─ ", "│  ")
        yield from _tree(child, others + branch, others + trunk)

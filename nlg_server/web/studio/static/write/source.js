// The config as text, for all that has no field of its own.
import { h } from "../parts/dom.js";
import { card } from "../parts/widgets.js";
import { draft } from "./draft.js";

export function sourceEditor(text) {
  const area = h("textarea.source", {
    value: text,
    spellcheck: "false",
    wrap: "off",
    "aria-label": "The config's text",
    "data-key": "source",
    oninput: () => draft.rewrite(area.value),
  });
  return card(draft.file.name, "The whole file, with your unsaved changes.", area);
}

export function goToLine(area, line) {
  const lines = area.value.split("\n");
  const start = lines.slice(0, line - 1).reduce((sum, each) => sum + each.length + 1, 0);
  area.focus();
  area.setSelectionRange(start, start + (lines[line - 1]?.length ?? 0));
  area.scrollTop = (area.scrollHeight * (line - 4)) / lines.length;
}

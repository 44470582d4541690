// A field that holds one phrase or several alternatives.
import { h } from "../parts/dom.js";
import { badge, button } from "../parts/widgets.js";
import { draft } from "./draft.js";

export const isMapping = (value) => value?.constructor === Object;

export const textOf = (item) => String((isMapping(item) ? item.text : item) ?? "");

/** Where the notices about these keys are shown. */
export const noticeSpot = (path) => h("div.notices", { "data-path": JSON.stringify(path) });

/**
 * A phrase is text, or a mapping with `text`, whose other keys are kept.
 * `extra(row, commit)` may add a control to each row, and `blank` is what a new row starts as.
 */
export function phrasesField({ path, value, label, name, placeholder, extra, blank = "" }) {
  const rows = [];
  const list = h("div.phrases");

  function commit() {
    const items = rows.map((row) => row.item).filter((item) => textOf(item).trim());
    const isSingle = items.length === 1 && !Array.isArray(value) && !extra;
    draft.set(path, isSingle ? items[0] : items.length ? items : null);
  }

  function add(item) {
    const row = { item };
    const wording = `${name}, wording ${rows.length + 1}`;
    const input = h("textarea", {
      rows: 1,
      value: textOf(item),
      placeholder: rows.length ? "Another way to say it" : placeholder,
      "aria-label": wording,
      "data-key": wording,
      oninput() {
        const text = input.value.trim();
        row.item = isMapping(row.item) ? { ...row.item, text } : text;
        commit();
      },
      onkeydown(event) {
        if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
        event.preventDefault();
        if (input.value.trim()) add(blank).focus();
      },
    });
    function remove() {
      rows.splice(rows.indexOf(row), 1);
      line.remove();
      if (!rows.length) add(blank);
      list.querySelector("textarea").focus();
      commit();
    }
    const weight = isMapping(item) ? (item.weight ?? 1) : 1;
    const line = h(
      "div.phrase",
      extra?.(row, commit),
      input,
      weight !== 1 && badge(weight < 1 ? "rarer" : "more often"),
      button("×", remove, { kind: "icon", "aria-label": `Remove from ${name}`, title: "Remove" }),
    );
    rows.push(row);
    list.append(line);
    return input;
  }

  const items = [value ?? []].flat();
  for (const item of items.length ? items : [blank]) add(item);
  const more = button("+", () => add(blank).focus(), {
    kind: "icon",
    "aria-label": `Add to ${name}`,
    title: "Add another way to say it",
  });
  return h("div.field", h("span.field-name", label), list, more, noticeSpot(path));
}

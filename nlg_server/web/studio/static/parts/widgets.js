// The small pieces that all pages are made of.
import { h } from "./dom.js";
import { plainName } from "./words.js";

export const address = (page, query) => `#/${page}?${new URLSearchParams(query)}`;

export const pageHead = (title, lead, ...tools) =>
  h("header.page-head", h("div", h("h1", title), h("p", lead)), h("div.tools", tools));

export const card = (title, hint, ...content) =>
  h("section.card", { "aria-label": title }, h("h2", title), hint && h("p.hint", hint), content);

export const empty = (title, text, ...more) =>
  h("div.empty", h("h2", title), h("p", withCode(text)), more);

export const banner = (kind, text, ...more) => h(`div.banner.${kind}`, h("p", withCode(text)), more);

export const badge = (text, kind = "plain") => h(`span.badge.${kind}`, text);

export const labelled = (label, control) => h("label.labelled", h("span", label), control);

export const stat = (label, value) => h("div.stat", h("dt", label), h("dd", value));

/** The server's messages put names in backticks. */
export const withCode = (text) =>
  text.split("`").map((part, at) => (at % 2 ? h("code", part) : part));

/** While what it started is under way, it looks busy and ignores further presses. */
export function button(label, action, { kind, ...attributes } = {}) {
  async function onclick() {
    if (element.ariaBusy) return;
    element.ariaBusy = "true";
    try {
      await action();
    } finally {
      element.ariaBusy = null;
    }
  }
  const spec = kind ? `button.${kind}` : "button";
  const element = h(spec, { type: "button", onclick, ...attributes }, label);
  return element;
}

/** `options` holds pairs of a value and its label. */
export function select(options, value, choose, attributes = {}) {
  return h(
    "select",
    { value, onchange: (event) => choose(event.target.value), ...attributes },
    options.map(([each, label]) => h("option", { value: each }, label)),
  );
}

/** A row of links, of which one is the current one. `links` holds [label, href, isCurrent]. */
export const tabs = (name, links) =>
  h(
    "nav.tabs",
    { "aria-label": name },
    links.map(([label, href, isCurrent]) =>
      h("a", { href, "aria-current": isCurrent ? "true" : null, "data-key": href }, label),
    ),
  );

export function bar(share, kind = "accent") {
  const filled = h(`span.${kind}`);
  filled.style.width = `${100 * Math.max(0, Math.min(1, share))}%`;
  return h("span.bar", { "aria-hidden": true }, filled);
}

/** The first `shown` items, and the rest behind a line that `more(count)` words. */
export const foldedList = (items, shown, more, attributes = {}) => [
  h("ol.lines", attributes, items.slice(0, shown)),
  items.length > shown &&
    h("details", h("summary", more(items.length - shown)), h("ol.lines", items.slice(shown))),
];

/** On a narrow screen each row becomes a block, with the headings beside the cells. */
export const table = (headings, rows) =>
  h(
    "table",
    h("thead", h("tr", headings.map((heading) => h("th", { scope: "col" }, heading)))),
    h(
      "tbody",
      rows.map((cells) =>
        h("tr", cells.map((cell, at) => h("td", { "data-heading": headings[at] }, h("div", cell)))),
      ),
    ),
  );

/** The task that the address names, or else the one last worked on. */
export function chosenTask(tasks, query) {
  const wanted = [query.get("task"), sessionStorage.getItem("task")];
  const task = wanted.find((each) => tasks.includes(each)) ?? tasks[0];
  sessionStorage.setItem("task", task);
  return task;
}

export function taskPicker(tasks, task, page, query = {}) {
  const go = (chosen) => (location.hash = address(page, { ...query, task: chosen }));
  const options = tasks.map((each) => [each, plainName(each)]);
  return tasks.length > 1 && labelled("Task", select(options, task, go, { "data-key": "task" }));
}

// A sentence's plan, drawn as a tree: the designer's sentences at the leaves, and joins above.
import { h } from "../parts/dom.js";
import { RULES } from "../parts/rules.js";
import { JOINS, plainName } from "../parts/words.js";

/** Marks the values, and the places where the grammar has yet to choose words. */
export const pattern = (text) =>
  text.split(/(\{[^{}]*\}|<[A-Z][^<>]*>)/).map((part, at) => {
    if (at % 2 === 0) return part;
    const isValue = part.startsWith("{");
    const words = part.slice(1, -1).replaceAll("_", " ").toLowerCase();
    if (isValue) return h("span.value", words);
    const [role] = RULES[part.slice(1, -1)] ?? [];
    return h("span.choice", { title: part }, role ? `(${role})` : words);
  });

export function planTree(sentence) {
  const { nodes, pattern: whole, tree } = sentence.explanation;
  const top = h(
    "div.node.top",
    h("strong", tree === null ? "A whole prompt of yours" : "The whole prompt"),
    h("p", pattern(whole)),
  );
  const root = h("ul.tree", h("li", top, branches(nodes)));
  return h("div.tree-frame", { tabindex: 0, role: "group", "aria-label": "Plan tree" }, root);
}

const branches = (nodes) => nodes.length > 0 && h("ul", nodes.map(branch));

function branch({ result, slot, operator, gave_way_from: wanted, children }) {
  const [name, meaning] = JOINS[operator] ?? [plainName(slot ?? operator ?? "")];
  return h(
    "li",
    h(
      slot ? "div.node.leaf" : "div.node",
      { title: meaning },
      h("strong", name),
      h("p", pattern(result)),
      wanted && h("p.hint", `“${JOINS[wanted]?.[0] ?? wanted}” did not fit here.`),
    ),
    branches(children),
  );
}

// A sentence that `nlg-server init` drafted for a slot, and left for the designer to judge.
import { h } from "../parts/dom.js";
import { button } from "../parts/widgets.js";
import { isMapping, textOf } from "./phrases.js";

export function suggestionNote({ statement, caution }, title, use) {
  const sentences = isMapping(statement) ? Object.values(statement) : [statement];
  return h(
    "div.suggestion",
    h(
      "div.grow",
      h("p", "Suggested: ", sentences.flat().map((each) => `“${textOf(each)}”`).join(" or ")),
      h("p.hint", `Left off because ${caution}`),
    ),
    button("Use it", use, { kind: "quiet", "aria-label": `Use it for ${title}` }),
  );
}

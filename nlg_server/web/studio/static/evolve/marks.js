// Pinning and banning, and the list of what is pinned or banned.
import { h } from "../parts/dom.js";
import { badge, button, card } from "../parts/widgets.js";
import { pattern } from "../why/tree.js";

const DONE = { pin: "Pinned. It stays, and is said often.", ban: "Banned. Customers will not hear it." };
const STATES = { pin: ["Pinned", "good"], ban: ["Banned", "error"] };

/** `target` is {tree} or {template}. */
export function markButtons(group, target) {
  const isOn = ([, mark]) => (target.tree ? mark.tree === target.tree : mark.sentence === target.template);
  const marked = Object.entries(group.view.marks).find(isOn);
  const key = target.tree ?? target.template;
  if (marked) return [badge(...STATES[marked[1].kind]), undoButton(group, marked, `pin ${key}`)];
  return Object.entries({ pin: "Pin", ban: "Ban" }).map(([kind, label]) =>
    button(label, () => group.change("post", "/marks", { kind, ...target }, DONE[kind]), {
      kind: "quiet",
      "data-key": `${kind} ${key}`,
    }),
  );
}

export const isBanned = (group, template) =>
  Object.values(group.view.marks).some((mark) => mark.kind === "ban" && !mark.tree && mark.sentence === template);

function undoButton(group, [id, { kind }], key) {
  const undo = () => group.change("delete", `/marks/${id}`, null, `The ${kind} is lifted.`);
  return button(kind === "pin" ? "Unpin" : "Lift ban", undo, { kind: "quiet", "data-key": key });
}

export function marksCard(group) {
  const marks = Object.entries(group.view.marks);
  const line = ([id, mark]) =>
    h(
      "li",
      badge(...STATES[mark.kind]),
      h("span.grow", pattern(mark.sentence ?? "A plan with no sentence here")),
      undoButton(group, [id, mark], id),
    );
  const hint = "A ban holds for the whole task, whatever the values.";
  return marks.length > 0 && card("Pinned and banned", hint, h("ul.lines", marks.map(line)));
}

// Shows what the checks found, each beside the field that it is about.
import { fill, h } from "../parts/dom.js";
import { button, withCode } from "../parts/widgets.js";
import { goToLine } from "./source.js";

const LABELS = { error: "Error", warning: "Check", note: "Note" };

/** Those with no field on show go to `elsewhere`, apart from mere notes on other parts. */
export function placeNotices(editor, elsewhere, notices) {
  const spots = [...editor.querySelectorAll("[data-path]")].map((element) => ({
    element: fill(element),
    path: JSON.parse(element.dataset.path),
  }));
  spots.sort((one, other) => other.path.length - one.path.length);
  for (const field of editor.querySelectorAll("textarea")) field.ariaInvalid = null;
  const source = editor.querySelector(".source");
  fill(elsewhere);
  for (const notice of notices) {
    const spot = spots.find(({ path }) => path.every((key, at) => notice.path[at] === key));
    if (spot) {
      spot.element.append(shown(notice));
      const fields = spot.element.closest(".field")?.querySelectorAll("textarea") ?? [];
      if (notice.severity === "error") for (const field of fields) field.ariaInvalid = "true";
    } else if (source || notice.severity === "error") {
      elsewhere.append(shown(notice, place(notice, source)));
    }
  }
}

function place({ file, line, path }, source) {
  if (file) return `${file}${line ? `, line ${line}` : ""}: `;
  if (source && line) return button(`Line ${line}`, () => goToLine(source, line), { kind: "quiet" });
  return path.length > 0 && `${path.filter((key) => !["tasks", "slots"].includes(key)).join(" › ")}: `;
}

const shown = ({ severity, message, remedy }, where) =>
  h(`p.notice.${severity}`, h("strong", LABELS[severity]), " ", where, withCode(`${message} ${remedy}`));

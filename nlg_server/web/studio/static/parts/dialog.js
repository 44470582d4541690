// A modal question.
import { h } from "./dom.js";

/** `answers` maps each answer to its button's label, the main one last. Escape gives "". */
export function ask(title, content, answers = {}, dismissal = "Cancel") {
  const buttons = Object.entries(answers).map(([value, label], at, all) =>
    h(at === all.length - 1 ? "button.primary" : "button", { value }, label),
  );
  const dialog = h(
    "dialog",
    { "aria-label": title },
    h(
      "form",
      { method: "dialog" },
      h("h2", title),
      h("div.dialog-body", content),
      h("footer", h("button", { value: "", autofocus: true }, dismissal), buttons),
    ),
  );
  document.body.append(dialog);
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => {
      dialog.remove();
      resolve(dialog.returnValue);
    });
  });
}

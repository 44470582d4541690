// Saving: first what will change, and then the file or a download.
import { api } from "../parts/api.js";
import { ask } from "../parts/dialog.js";
import { h } from "../parts/dom.js";
import { toast } from "../parts/toast.js";
import { banner } from "../parts/widgets.js";
import { counted, plainName, promptName } from "../parts/words.js";
import { draft } from "./draft.js";

const SHOWN = 3;
const CONFLICT = 409;

/** Gives whether the draft has been replaced, so that the editor must be drawn again. */
export async function reviewAndSave() {
  const { body, file } = draft;
  const present = await api.get("/config");
  if (present.version !== file.version) return resolveConflict();
  const review = await api.post("/config/review", body);
  const readOnly = `${file.name} is read-only on the server. Download your version to put it in place.`;
  const content = [!present.writable && banner("note", readOnly), reviewed(review)];
  const answers = present.writable ? { save: "Save and serve" } : { download: "Download" };
  const answer = await ask("What will change", content, answers, "Keep editing");
  if (answer === "download") download(review.text);
  if (answer !== "save") return false;
  const [editor, focused] = [document.querySelector("main"), document.activeElement];
  editor.inert = true; // What was typed while it saves would be lost.
  try {
    draft.begin(await api.put("/config", { draft: body, version: file.version }));
  } catch (error) {
    if (error.status === CONFLICT) return resolveConflict();
    throw error;
  } finally {
    editor.inert = false;
    focused.focus({ preventScroll: true });
  }
  toast("Saved. Customers hear the new sentences now.");
  return true;
}

export async function discard() {
  const text = h("p", "The editor goes back to the saved file.");
  if (!(await ask("Discard your changes?", text, { discard: "Discard" }))) return false;
  draft.begin(await api.get("/config"));
  return true;
}

async function resolveConflict() {
  const canCarryOver = draft.text === draft.file.text;
  const text = [
    h("p", `${draft.file.name} has been changed since you opened it, so nothing was saved.`),
    canCarryOver && h("p", "You can carry the fields that you edited over to the new file, and review again."),
  ];
  const answers = { discard: "Discard mine", download: "Download mine" };
  if (canCarryOver) answers.carry = "Carry mine over";
  const answer = await ask("The file has changed", text, answers);
  if (answer === "download") download(draft.written);
  if (answer !== "carry" && answer !== "discard") return false;
  draft.begin(await api.get("/config"), answer === "carry" ? draft.edits : []);
  if (answer === "carry") draft.noteWritten((await api.post("/config/outline", draft.body)).text);
  return true;
}

function download(text) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/yaml" }));
  h("a", { href, download: draft.file.name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

function reviewed({ changes, diff, unchecked }) {
  const KINDS = { "+": "span.added", "-": "span.removed" };
  const lines = diff.map((line) => h(KINDS[line[0]] ?? "span", line.startsWith("@@") ? "⋯" : line));
  const lead = changes.length
    ? `${counted(changes.length, "prompt")} will sound different to a customer who answers in order.`
    : "A customer who answers each question in order will hear the same sentences.";
  return [
    h("p", lead, unchecked > 0 && ` There was no time to compare ${unchecked} more.`),
    h("details", { open: !changes.length }, h("summary", "Changes to the file"), h("pre.diff", lines)),
    changes.map(change),
  ];
}

function change({ scene, goal, added, removed, kept }) {
  const some = (label, kind, texts) =>
    texts.length > 0 &&
    h(
      "div",
      h("h4", label),
      h(`ul.${kind}`, texts.slice(0, SHOWN).map((text) => h("li", text))),
      texts.length > SHOWN && h("p.hint", `and ${texts.length - SHOWN} more`),
    );
  return h(
    "section.change",
    h("h3", promptName(scene.response, goal), scene.failures > 0 && ", when stuck"),
    h("p.hint", `${plainName(scene.task)} · ${counted(kept, "sentence")} unchanged`),
    h("div.pair", some("No longer said", "removed", removed), some("New", "added", added)),
  );
}

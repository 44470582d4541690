// Write: the editors on one side, and what they give on the other.
import { api, oneAtATime } from "../parts/api.js";
import { fill, h } from "../parts/dom.js";
import { toast } from "../parts/toast.js";
import { address, banner, button, chosenTask, empty, pageHead, tabs, taskPicker } from "../parts/widgets.js";
import { draft } from "./draft.js";
import { grammarEditor } from "./grammar.js";
import { enter, moment, momentControls, tryDraft } from "./moment.js";
import { placeNotices } from "./notices.js";
import { isMapping } from "./phrases.js";
import { results } from "./results.js";
import { discard, reviewAndSave } from "./saving.js";
import { sentencesEditor } from "./sentences.js";
import { sourceEditor } from "./source.js";

export const title = "Write";

const PARTS = { sentences: "Sentences", grammar: "Grammar", file: "File" };
const LEADS = {
  sentences: "Give each slot a plain question, and a sentence that says its answer back.",
  grammar: "Set the small words around your sentences, and name phrases that you use often.",
  file: "Edit the config as text, for settings that have no field of their own.",
};
const STUCK = 2;

export async function show({ bot, query, signal }) {
  await draft.open();
  const outline = await outlineOfDraft();
  const tasks = isMapping(outline.data?.tasks) ? Object.keys(outline.data.tasks) : [];
  const task = chosenTask(tasks, query);
  const part = Object.hasOwn(PARTS, query.get("part")) ? query.get("part") : "sentences";
  enter(task, query);

  let tried = { loads: false, prompts: {} };
  const refresh = oneAtATime(async () => {
    tried = await tryDraft().catch(failed);
    placeNotices(editor, elsewhere, tried.notices);
    showPreview(tried);
    showState(tried);
  });
  const follow = (slot, key) => followField(tried.prompts, slot, key) && refresh();
  const editor = h("div.stack", editorOf(part, outline, { bot, task, follow, query }));
  const elsewhere = h("div.notices");
  const [preview, showPreview] = previewPanel(refresh);
  const [saveBar, showState] = savingBar(refresh, signal);
  draft.addEventListener("change", refresh, { signal });
  await refresh();

  const links = Object.entries(PARTS).map(([name, label]) => [
    label,
    address("write", { part: name }),
    name === part,
  ]);
  // Above the file's text, notices would move it about while it is being typed.
  const isSource = editor.querySelector(".source");
  return [
    pageHead(title, LEADS[part], taskPicker(tasks, task, "write", { part }), tabs("Parts of the config", links)),
    h("div.columns", h("div", isSource ? [editor, elsewhere] : [elsewhere, editor]), preview),
    saveBar,
  ];
}

/** An edit that the file's layout does not allow is dropped, or the page could never open. */
async function outlineOfDraft() {
  try {
    return await api.post("/config/outline", draft.body);
  } catch (error) {
    if (!error.status || error.status >= 500 || !draft.edits.length) throw error;
    toast(error.message, "error");
    draft.edits = draft.edits.slice(0, -1);
    return outlineOfDraft();
  }
}

function failed(error) {
  const notice = { severity: "error", message: error.message, remedy: "", path: [] };
  return { loads: false, prompts: {}, notices: [notice] };
}

function editorOf(part, outline, { bot, task, follow, query }) {
  const { text, data, built_in_rules: builtIn } = outline;
  if (part === "file" || !isMapping(data)) return sourceEditor(text);
  if (part === "grammar") return grammarEditor(data.grammar, builtIn);
  if (task === undefined) {
    const how = "`nlg-server init` drafts them from your bot's forms. Or write one under `tasks:`.";
    const link = h("a.button", { href: address("write", { part: "file" }) }, "Open the file");
    return empty("The config has no tasks yet", how, link);
  }
  const formSlots = bot.form_slots[task] ?? [];
  const wanted = query.get("slot");
  const suggestions = outline.suggestions.filter((each) => each.task === task);
  return sentencesEditor({ task, content: data.tasks[task], formSlots, suggestions, follow, wanted });
}

/** Turns the preview to a prompt in which that field is heard, unless the designer has set one up. */
function followField(prompts, slot, key) {
  const names = Object.keys(prompts);
  const at = names.findIndex((name) => prompts[name]?.[2].includes(slot));
  if (moment.known || at < 0) return false;
  const isSaidNext = !["question", "help"].includes(key) && prompts[names[at]][1] === "request";
  const response = (isSaidNext && names[at + 1]) || names[at];
  Object.assign(moment, { response, failures: key === "help" ? STUCK : 0 });
  return true;
}

function previewPanel(refresh) {
  const [controls, updateControls] = momentControls(refresh);
  const [paused, output] = [h("div"), h("div.results")];
  const why = h("a", { href: "#/why" }, "Why this wording?");
  function update(tried) {
    fill(paused, !tried.loads && banner("warning", "The preview waits until the error is fixed."));
    output.classList.toggle("stale", !tried.loads);
    if (tried.preview) {
      updateControls(tried);
      fill(output, results(tried.preview, why));
    } else if (tried.loads) {
      fill(controls);
      fill(output, h("p.hint", "Nothing to preview yet: no slot here has a question."));
    }
  }
  const heading = h("h2", "What customers hear");
  return [h("aside.card.preview", { "aria-label": "Preview" }, heading, controls, paused, output), update];
}

function savingBar(refresh, signal) {
  const redrawAfter = (step) => async () => {
    if (await step()) dispatchEvent(new Event("hashchange"));
  };
  async function saveLatest() {
    await refresh();
    return !save.disabled && reviewAndSave();
  }
  const label = draft.file.writable ? "Review and save" : "Review and download";
  const save = button(label, redrawAfter(saveLatest), { kind: "primary", title: "Ctrl+S" });
  const undo = button("Discard", redrawAfter(discard));
  const [state, glimpse] = [h("p.grow", { role: "status" }), h("p.glimpse.said")];
  async function onKey(event) {
    if (event.key !== "s" || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    if (document.querySelector("dialog")) return;
    await refresh(); // The button is off until the first edit has been previewed.
    save.click();
  }
  addEventListener("keydown", onKey, { signal });
  function update({ loads, preview }) {
    save.disabled = !(loads && draft.isChanged);
    undo.disabled = loads && !draft.isChanged;
    const resting = draft.file.writable ? "All saved" : "Read-only file";
    const text = !loads ? "Fix the error to save" : draft.isChanged ? "Unsaved changes" : resting;
    if (state.textContent !== text) state.textContent = text;
    glimpse.textContent = preview?.sentences[0]?.text ?? "";
  }
  return [h("footer.save-bar", glimpse, state, undo, save), update];
}

// The moment of a conversation that Write and Why preview, and the controls that set it.
import { api } from "../parts/api.js";
import { h, refill } from "../parts/dom.js";
import { button, labelled, select } from "../parts/widgets.js";
import { counted, plainName, promptName, spaced, valueText } from "../parts/words.js";
import { draft } from "./draft.js";

const KNOWLEDGE = [
  ["", "Not known"],
  ["new", "Just said"],
  ["old", "Said earlier"],
  ["corrected", "Just corrected"],
];
const FAILURES = [
  ["0", "First time"],
  ["1", "Second time"],
  ["2", "Third time"],
];
const LONGEST_SUMMARY = 80;

export const moment = { task: null, response: null, slot: null, known: null, values: {}, failures: 0 };

export function enter(task, query) {
  const [response, slot] = [query.get("response"), query.get("slot")];
  if (task === moment.task && !response && !slot) return;
  Object.assign(moment, { task, response, slot, known: null, values: {}, failures: 0 });
}

export async function tryDraft(explain = false) {
  const { edits, text } = draft;
  const tried = await api.post("/config/preview", { draft: draft.body, moment, explain });
  if (edits === draft.edits && text === draft.text) draft.noteWritten(tried.text);
  return tried;
}

/** Gives the element, and the function that brings it up to date with a preview. */
export function momentControls(changed) {
  const element = h("div.moment");
  let isOpen = false;

  function update({ prompts, samples, preview: { scene } }) {
    // The preview that a key press brings must not take the field away from under the next one.
    if (element.contains(document.activeElement) && document.activeElement.type === "text") return;
    const set = (changes) => {
      Object.assign(moment, { response: scene.response }, changes);
      changed();
    };
    const known = knownIn(scene);
    const [, intention, goalSlots] = prompts[scene.response] ?? [];
    const asked = intention === "request" ? goalSlots : [];
    const slots = Object.keys(samples).filter((slot) => asked.length > 1 || !asked.includes(slot));
    const options = Object.entries(prompts).map(([name, goal]) => [name, promptName(name, goal)]);
    const choose = (response) => set({ response, known: null, failures: 0 });
    const retry = (count) => set({ failures: Number(count) });
    const reset = () => set({ known: null, values: {} });
    refill(
      element,
      h(
        "div.row",
        labelled("Prompt", select(options, scene.response, choose, { "data-key": "prompt" })),
        asked.length > 0 &&
          labelled("Asking for the", select(FAILURES, scene.failures, retry, { "data-key": "again" })),
      ),
      h(
        "details",
        { open: isOpen, ontoggle: (event) => (isOpen = event.target.open) },
        h("summary", { "data-key": "known" }, "Known so far: ", h("span", summary(scene))),
        h("div.known", slots.map((slot) => slotRow(slot, samples[slot], known, set))),
        moment.known && button("Back to the usual order", reset, { kind: "quiet" }),
      ),
    );
  }
  return [element, update];
}

function knownIn({ values, old, corrected }) {
  const since = (slot) => (corrected.includes(slot) ? "corrected" : old.includes(slot) ? "old" : "new");
  return Object.fromEntries(Object.keys(values).map((slot) => [slot, since(slot)]));
}

function summary({ values }) {
  const names = Object.keys(values).map(spaced);
  const text = names.join(", ") || "nothing";
  return text.length > LONGEST_SUMMARY ? counted(names.length, "answer") : text;
}

function slotRow(slot, sample, known, set) {
  const name = plainName(slot);
  function mark(since) {
    if (since) known[slot] = since;
    else delete known[slot];
    set({ known });
  }
  function give(value) {
    if (value === "") delete moment.values[slot];
    else moment.values[slot] = value;
    set({});
  }
  const shared = { "aria-label": `${name}: value`, "data-key": `value ${slot}`, disabled: !known[slot] };
  const value = moment.values[slot];
  const answers = ["yes", "no"].map((each) => [each, each]);
  return [
    h("span", name),
    select(KNOWLEDGE, known[slot] ?? "", mark, { "aria-label": `${name}: known`, "data-key": `known ${slot}` }),
    typeof sample === "boolean"
      ? select(answers, valueText(value ?? sample), (answer) => give(answer === "yes"), shared)
      : h("input", {
          value: value ?? "",
          placeholder: sample,
          maxlength: 500,
          oninput: (event) => give(event.target.value),
          ...shared,
        }),
  ];
}

// The editor of a task's slots.
import { ask } from "../parts/dialog.js";
import { fill, h } from "../parts/dom.js";
import { button, card, labelled, select } from "../parts/widgets.js";
import { plainName, spaced } from "../parts/words.js";
import { draft } from "./draft.js";
import { isMapping, noticeSpot, phrasesField } from "./phrases.js";
import { suggestionNote } from "./suggestion.js";

const KINDS = [
  ["", "Guess the kind"],
  ["place", "A place"],
  ["date", "A date"],
  ["time", "A time"],
  ["count", "A number"],
  ["money", "Money"],
  ["name", "A name"],
  ["text", "Other text"],
];

/** `follow(slot, key)` is told which field has the keyboard. */
export function sentencesEditor({ task, content, formSlots, suggestions, follow, wanted }) {
  const slots = isMapping(content?.slots) ? { ...content.slots } : {};
  const suggested = (name) => suggestions.find(({ slot }) => slot === name);
  const cardOf = (name) => slotCard(["tasks", task, "slots", name], slots[name] ?? {}, suggested(name), follow);
  const cards = h("div.stack", Object.keys(slots).map(cardOf));
  const first = cards.children[Object.keys(slots).indexOf(wanted)];
  first?.querySelector("textarea").setAttribute("data-first", "");

  function add(event) {
    event.preventDefault();
    const name = input.value.trim();
    if (!cards.querySelector(`[data-slot="${CSS.escape(name)}"]`)) {
      slots[name] = {};
      cards.append(cardOf(name));
    }
    input.value = "";
    cards.querySelector(`[data-slot="${CSS.escape(name)}"] textarea`).focus();
  }
  const input = h("input", { required: true, pattern: "\\s*\\S+\\s*", list: "form-slots" });
  const missing = formSlots.filter((name) => !(name in slots));
  return [
    noticeSpot(["tasks", task]),
    cards,
    h(
      "form.row",
      { onsubmit: add },
      labelled("Another slot, as the bot names it", input),
      h("datalist", { id: "form-slots" }, missing.map((value) => h("option", { value }))),
      h("button", "Add slot"),
    ),
    patternsCard(task, content?.patterns, Object.keys(slots)),
  ];
}

function slotCard(path, slot, suggestion, follow) {
  const name = path.at(-1);
  const title = plainName(name);
  function field(keys, value, label, placeholder) {
    const about = { path: [...path, ...keys], value, label, placeholder };
    const element = phrasesField({ ...about, name: `${title}: ${label}` });
    element.addEventListener("focusin", () => follow(name, keys[0]));
    return element;
  }
  const statementFields = (statement) =>
    isMapping(statement) && !("text" in statement)
      ? Object.entries(statement).map(([value, sentences]) =>
          field(["statement", value], sentences, `If “${value}”`, "What to say back"),
        )
      : field(["statement"], statement, "Say it back", `Never said back. Unless it is private, try: You chose {${name}}.`);
  function useSuggestion() {
    fill(statements, statementFields(suggestion.statement));
    statements.querySelector("textarea").focus();
    draft.set([...path, "statement"], suggestion.statement);
  }
  const statements = h(
    "div.statements",
    statementFields(slot.statement),
    suggestion && slot.statement == null && suggestionNote(suggestion, title, useSuggestion),
  );
  const help = () => field(["help"], slot.help, "If stuck", "Said when two answers in a row were not understood");
  function addHelp() {
    const added = help();
    spot.before(added);
    helpButton.remove();
    added.querySelector("textarea").focus();
  }
  async function remove() {
    const text = `Its sentences go, and the bot asks for ${spaced(name)} with its canned text.`;
    if (!(await ask(`Remove ${title}?`, h("p", text), { remove: "Remove" }))) return;
    draft.set(path, null);
    element.remove();
  }
  const helpButton = button("Add help", addHelp, { kind: "quiet", "aria-label": `Add help to ${title}` });
  const setKind = (kind) => draft.set([...path, "kind"], kind || null);
  const kind = String(slot.kind ?? "").toLowerCase();
  const spot = noticeSpot(path);
  const element = h(
    "section.card.slot",
    { "aria-label": title, "data-slot": name },
    h(
      "header",
      h("h2", title),
      h("code", `{${name}}`),
      h(
        "div.tools",
        !slot.help && slot.question != null && helpButton,
        button("Remove", remove, { kind: "quiet", "aria-label": `Remove ${title}` }),
        select(KINDS, kind, setKind, { "aria-label": `${title}: kind of value` }),
      ),
    ),
    field(["question"], slot.question, "Ask", "Never asked. Write one plain question."),
    statements,
    slot.help != null && help(),
    slot.wording != null && field(["wording"], slot.wording, "Word the value"),
    spot,
  );
  return element;
}

function patternsCard(task, patterns, slots) {
  const purposes = [
    ...slots.map((slot) => [JSON.stringify({ ask: slot }), `Ask for ${spaced(slot)}`]),
    [JSON.stringify({ intention: "confirm" }), "Confirm"],
    [JSON.stringify({ intention: "inform" }), "Inform"],
  ];
  function purposePicker(row, commit) {
    const { ask: asked, intention } = isMapping(row.item) ? row.item : {};
    const present = JSON.stringify(asked ? { ask: asked } : { intention });
    const isListed = purposes.some(([value]) => value === present);
    const own = [present, asked ? `Ask for ${[asked].flat().join(", ")}` : "Choose…"];
    function choose(purpose) {
      const { text, weight } = isMapping(row.item) ? row.item : { text: row.item };
      row.item = { ...JSON.parse(purpose), text, weight };
      commit();
    }
    const options = isListed ? purposes : [own, ...purposes];
    return select(options, present, choose, { "aria-label": "What the prompt is for" });
  }
  return card(
    "Whole prompts",
    "A prompt that you write in full competes with the joined ones, once the slots it says are known.",
    phrasesField({
      path: ["tasks", task, "patterns"],
      value: patterns,
      name: "Whole prompts",
      placeholder: "Write it just as it should be said",
      extra: purposePicker,
      blank: JSON.parse(purposes[0][0]),
    }),
  );
}

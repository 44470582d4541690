// Play: a form turn by turn, canned and generated side by side.
import { api } from "../parts/api.js";
import { h, refill } from "../parts/dom.js";
import { badge, banner, button, chosenTask, labelled, pageHead, select, taskPicker } from "../parts/widgets.js";
import { plainName, spaced, valueText } from "../parts/words.js";
import { draft } from "../write/draft.js";

export const title = "Play";

const newSeed = () => Math.floor(Math.random() * 2 ** 31);

export async function show({ bot, query }) {
  const tasks = Object.keys(bot.tasks);
  const task = chosenTask(tasks, query);
  let script = { task, seed: newSeed(), turns: [] };
  const [transcript, controls] = [h("div.transcript", { role: "log" }), h("div.replies")];

  async function play(changes) {
    const next = { ...script, ...changes };
    const played = await api.post("/play", next);
    script = next;
    refill(transcript, exchanges(played.exchanges));
    refill(controls, replies(played, script.turns, (turns) => play({ turns })));
    if ("turns" in changes) controls.scrollIntoView({ block: "nearest" });
  }
  await play({});
  const lead = "Answer as a customer would, and listen for repetition. None of this counts as traffic.";
  return [
    pageHead(
      title,
      lead,
      taskPicker(tasks, task, "play"),
      button("Hear other wording", () => play({ seed: newSeed() }), { title: "The same answers, heard afresh" }),
      button("Start over", () => play({ seed: newSeed(), turns: [] })),
    ),
    draft.isChanged && banner("note", "This plays the saved sentences, without your unsaved changes."),
    h("section.card", h("div.sides.heads", h("h2", "Canned"), h("h2", "Generated")), transcript, controls),
  ];
}

function exchanges(all) {
  const heard = { canned: new Set(), generated: new Set() };
  function bubble(side, text, remark) {
    const isRepeat = text && heard[side].has(text);
    heard[side].add(text);
    return h(
      `div.bubble.${side}`,
      text ? h("p.said", text) : h("p.hint", "No text"),
      isRepeat && badge("Heard before", "warning"),
      remark && badge(remark),
    );
  }
  const prompt = ({ canned, generated }) =>
    h(
      "div.sides",
      bubble("canned", canned),
      bubble("generated", generated ?? canned, generated === null && "Stays canned"),
    );
  return all.map(({ given, prompts }) => [given && h("p.customer", said(given)), prompts.map(prompt)]);
}

function said(given) {
  const parts = Object.entries(given).map(([slot, value]) => `${spaced(slot)}: ${valueText(value)}`);
  return parts.join(" · ") || "(something that the bot does not understand)";
}

function replies({ values, to_ask: toAsk }, turns, replay) {
  const say = (...more) => replay([...turns, ...more]);
  const [asked, next] = Object.keys(toAsk);
  const quiet = (label, action) => button(label, action, { "data-key": label });
  const everything = () => say(...Object.keys(toAsk).map((slot) => ({ [slot]: null })));
  return [
    asked
      ? valueForm("answer", () => asked, toAsk, say, { label: `Your answer for ${spaced(asked)}` })
      : h("p.hint", "That is the whole form. Change an answer to hear a correction."),
    h(
      "div.row",
      next && quiet("Answer two at once", () => say({ [asked]: null, [next]: null })),
      asked && quiet("Be misunderstood", () => say({})),
      next && quiet("Play to the end", everything),
      turns.length > 0 && quiet("Take back", () => replay(turns.slice(0, -1))),
    ),
    turns.length > 0 && Object.keys(values).length > 0 && correction(values, say),
  ];
}

function correction(values, say) {
  const options = Object.keys(values).map((slot) => [slot, plainName(slot)]);
  const picker = select(options, options[0][0], () => {});
  const before = labelled("Change an answer", picker);
  return valueForm("change", () => picker.value, values, say, { label: "To", before });
}

/** An answer that is left blank takes the sample. A change needs a value. */
function valueForm(key, slotOf, examples, say, { label, before }) {
  const isAnswer = key === "answer";
  const placeholder = isAnswer && valueText(examples[slotOf()]);
  const input = h("input", { placeholder, required: !isAnswer, maxlength: 500, "data-key": key });
  function submit(event) {
    event.preventDefault();
    const [slot, text] = [slotOf(), input.value.trim()];
    const value = typeof examples[slot] === "boolean" ? /^(y|true)/i.test(text) : text;
    return say({ [slot]: text ? value : null });
  }
  const send = h(isAnswer ? "button.primary" : "button", { "data-key": `send ${key}` }, plainName(key));
  return h("form.row", { onsubmit: submit }, before, labelled(label, input), send);
}

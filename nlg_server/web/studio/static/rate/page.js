// Rate: scores from 0 to 10, or blind pairs, one key press each.
import { h, refill } from "../parts/dom.js";
import { address, badge, bar, button, chosenTask, empty, pageHead, tabs, taskPicker } from "../parts/widgets.js";
import { spaced } from "../parts/words.js";
import { progressPanel } from "./progress.js";
import { Queue } from "./queue.js";

export const title = "Rate";

const ROUND = 20;
const SCORE_KEYS = [..."0123456789t"];
const WINNER_KEYS = { arrowleft: "first", arrowright: "second", arrowdown: "tie" };
const WINNERS = { first: "chose the first", second: "chose the second", tie: "called it a tie" };

export async function show({ bot, query, signal }) {
  const tasks = Object.keys(bot.tasks);
  const task = chosenTask(tasks, query);
  const kind = query.get("kind") === "pairs" ? "pairs" : "ratings";
  const queue = new Queue(kind, task);
  const desk = h("section.card.rating", { "aria-label": "To rate" });

  function draw(isWaiting) {
    const [item] = queue.items;
    const none = isWaiting
      ? h("div.empty", h("p", "Finding the next one…"))
      : empty("Nothing more to rate here", "Add another way to say something in Write, or come back later.");
    refill(desk, round(queue), h("div.item", { "aria-live": "polite" }, item ? shown(item, answer) : none), footer());
  }
  async function step(work) {
    draw(true);
    try {
      await work;
      draw(true);
      await queue.fill();
    } finally {
      draw(false);
    }
  }
  const answer = (verdict) => queue.items.length > 0 && step(queue.answer(verdict));
  const skip = () => queue.items.length > 0 && step(queue.skip());
  const undo = () => queue.answered.length > 0 && step(queue.undo());
  const footer = () =>
    h(
      "footer.row",
      h("p.hint.grow", lastAnswer(queue.answered.at(-1))),
      button(["Undo ", h("kbd", "U")], undo, { disabled: !queue.answered.length, "data-key": "undo" }),
      button(["Skip ", h("kbd", "S")], skip, { disabled: !queue.items.length, "data-key": "skip" }),
    );

  function onKey(event) {
    const isTaken = event.ctrlKey || event.metaKey || event.altKey || event.target.matches("select");
    if (isTaken || event.repeat) return;
    const key = event.key.toLowerCase();
    const verdict = kind === "pairs" ? WINNER_KEYS[key] : SCORE_KEYS.indexOf(key);
    if (key === "u") undo();
    else if (key === "s") skip();
    else if (verdict !== undefined && verdict !== -1) answer(verdict);
    else return;
    event.preventDefault();
  }
  const progress = await progressPanel(bot, task, signal);
  await step();
  addEventListener("keydown", onKey, { signal });
  const kinds = Object.entries({ ratings: "Score one", pairs: "Pick from two" });
  const links = kinds.map(([each, label]) => [label, address("rate", { kind: each }), each === kind]);
  const lead = "You are shown what the server is least sure of, so that each answer teaches it most.";
  return [
    pageHead(title, lead, taskPicker(tasks, task, "rate", { kind }), tabs("Ways to rate", links)),
    h("div.columns", desk, h("div.stack", progress)),
  ];
}

function round({ answered: { length } }) {
  const goal = ROUND * Math.max(1, Math.ceil(length / ROUND));
  const text = `${length} of ${goal}${length === goal ? ". That is a good round." : ""}`;
  return h("div.round", h("span", text), bar(length / goal));
}

function lastAnswer(entry) {
  if (!entry) return "";
  return `Last time you ${WINNERS[entry.verdict] ?? `gave ${entry.verdict}`}.`;
}

function shown({ known, new: fresh, prompts }, answer) {
  const fact = ([slot, value]) => badge(`${spaced(slot)}: ${value}`, fresh.includes(slot) ? "good" : "plain");
  const facts = Object.entries(known);
  const group = (label, some) => some.length > 0 && h("p.facts", h("span.hint", label), some.map(fact));
  return [
    group("Known", facts.filter(([slot]) => !fresh.includes(slot))),
    group("Just said", facts.filter(([slot]) => fresh.includes(slot))),
    !facts.length && h("p.hint", "The customer has said nothing yet."),
    prompts.length > 1 ? pair(prompts, answer) : scale(prompts[0], answer),
  ];
}

const scale = ({ text }, answer) => [
  h("p.said.headline", text),
  h(
    "div.scale",
    { role: "group", "aria-label": "Score" },
    SCORE_KEYS.map((key, score) =>
      button(score, () => answer(score), { "aria-keyshortcuts": key, "data-key": key }),
    ),
  ),
  h(
    "p.spread.hint",
    h("span", "Very poor"),
    h("span", "Press ", h("kbd", "0"), " to ", h("kbd", "9"), ", or ", h("kbd", "T"), " for ten"),
    h("span", "Excellent"),
  ),
];

function pair(prompts, answer) {
  const choice = (winner, arrow, text) =>
    button([h("span.said", text), h("kbd", arrow)], () => answer(winner), { kind: "pick", "data-key": winner });
  return [
    h("h2", "Which would you rather the bot said?"),
    h("div.pair", choice("first", "←", prompts[0].text), choice("second", "→", prompts[1].text)),
    button(["About the same ", h("kbd", "↓")], () => answer("tie"), { "data-key": "tie" }),
  ];
}

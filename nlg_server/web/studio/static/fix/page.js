// Fix next: the prompts that give customers most trouble, each with a way to its editor.
import { api } from "../parts/api.js";
import { h } from "../parts/dom.js";
import { address, bar, card, empty, labelled, pageHead, select, table } from "../parts/widgets.js";
import { number, percent, promptName } from "../parts/words.js";

export const title = "Fix next";

const PERIODS = [
  ["1", "Last day"],
  ["7", "Last 7 days"],
  ["30", "Last 30 days"],
  ["90", "Last 90 days"],
];
/** Each kind of trouble: its heading, and what to try. */
const TROUBLES = {
  poor_feedback: ["Poor feedback", "Customers dislike it. Try other words."],
  reasks: ["Asked again", "It often has to be repeated. Say what kind of answer you need."],
  misunderstood: ["Not understood", "The bot misses the answers. Give an example under “If stuck”."],
  corrected: ["Corrected", "Customers change this answer later. Check that it is clear."],
  fallbacks_to_canned: ["Fell back to canned", "It could not always be generated. Try real values in the preview."],
};

export async function show({ bot, query }) {
  const days = PERIODS.find(([each]) => each === query.get("days"))?.[0] ?? "30";
  const prompts = await api.get("/prompts", { days });
  const go = (chosen) => (location.hash = address("fix", { days: chosen }));
  const lead = "The prompts that gave the most customers trouble come first.";
  const head = pageHead(title, lead, labelled("Period", select(PERIODS, days, go, { "data-key": "days" })));
  if (!prompts.length) {
    const text = "Once your bot talks to customers through this server, their trouble spots show here.";
    return [head, empty("No conversations in this period", text, h("a.button", { href: "#/play" }, "Play a form meanwhile"))];
  }
  const busiest = Math.max(1, ...prompts.map(({ traffic }) => traffic));
  const headings = ["Prompt", "Times said", ...Object.values(TROUBLES).map(([heading]) => heading), ""];
  const rows = prompts.map((prompt) => row(prompt, bot.goals[prompt.response], busiest));
  return [head, card("Prompts", "A piece of poor feedback weighs more than the other troubles.", table(headings, rows))];
}

function row(prompt, goal, busiest) {
  const { response, task, slots, traffic } = prompt;
  const name = promptName(response, goal);
  const kinds = Object.keys(TROUBLES);
  const worst = kinds.reduce((one, other) => (prompt[other] > prompt[one] ? other : one));
  const advice = prompt[worst] ? TROUBLES[worst][1] : "No trouble seen.";
  const share = (count) => count <= traffic && h("span.hint", ` (${percent(count / traffic)})`);
  const href = task && address("write", { task, slot: slots[0], response });
  return [
    [h("strong", { title: response }, name), h("p.hint", task ? advice : "Always canned. Its text is in the bot's domain.")],
    h("span.chance", number(traffic), bar(traffic / busiest)),
    ...kinds.map((kind) => (prompt[kind] ? [number(prompt[kind]), share(prompt[kind])] : h("span.hint", "0"))),
    href && h("a.button", { href, "aria-label": `Edit: ${name}` }, "Edit"),
  ];
}
